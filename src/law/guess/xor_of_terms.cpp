// Meets in the middle, by a hash of columns that is linear over GF(2).
#include <algorithm>
#include <set>

#include "law/guess/enumerator.hpp"
#include "law/guess/shapes.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t rows_for_xor = 60;
constexpr std::int64_t terms_for_xor = 900;
constexpr int max_xors_tested = 4;

/// One term or the xor of two. `no_term` stands for 0.
struct XorPair {
    static constexpr TermEnumerator::Id no_term = std::numeric_limits<TermEnumerator::Id>::max();

    TermEnumerator::Id first, second;
    int cost;
};

std::uint64_t xor_hash(std::span<const std::int64_t> column) {
    std::uint64_t hash = 0;
    for (const std::int64_t value : column) {
        // A step of xorshift, which is linear.
        hash ^= static_cast<std::uint64_t>(value);
        hash ^= hash << 13;
        hash ^= hash >> 7;
        hash ^= hash << 17;
    }
    return hash;
}

/// The cheapest for each hash.
std::unordered_map<std::uint64_t, XorPair> xor_pairs(TermEnumerator& terms) {
    std::unordered_map<std::uint64_t, XorPair> pairs{{0, {XorPair::no_term, XorPair::no_term, 0}}};
    const auto add = [&](std::uint64_t hash, const XorPair& pair) {
        XorPair& kept = pairs.try_emplace(hash, pair).first->second;
        if (pair.cost < kept.cost) kept = pair;
    };
    std::vector<std::pair<TermEnumerator::Id, std::uint64_t>> earlier;
    terms.run([&](TermEnumerator::Id id) {
        if (terms.least(id) < 0) return true;
        const std::uint64_t own = xor_hash(terms.column(id));
        add(own, {id, XorPair::no_term, terms.cost(id) + 1});
        for (const auto& [other, hash] : earlier) {
            add(own ^ hash, {other, id, terms.cost(other) + terms.cost(id) + 2});
        }
        earlier.emplace_back(id, own);
        return true;
    });
    return pairs;
}

}  // namespace

std::optional<Formula> xor_of_terms(Evidence& evidence) {
    const Table& table = evidence.table(rows_for_xor);
    const Grammar grammar{{Unary::previous, Unary::next, Unary::half, Unary::parity, Unary::abs},
                          {Binary::subtract, Binary::modulo, Binary::divide}};
    TermEnumerator terms(table, features_of(evidence.names()), grammar, terms_for_xor);
    const std::unordered_map<std::uint64_t, XorPair> pairs = xor_pairs(terms);
    const std::uint64_t wanted = xor_hash(table.values());
    std::set<std::pair<int, std::array<TermEnumerator::Id, 4>>> matches;
    for (const auto& [hash, pair] : pairs) {
        const auto found = pairs.find(wanted ^ hash);
        if (found == pairs.end()) continue;
        std::array ids{pair.first, pair.second, found->second.first, found->second.second};
        std::ranges::sort(ids);
        matches.emplace(pair.cost + found->second.cost, ids);
    }
    int tested = 0;
    for (const auto& [cost, ids] : matches) {
        if (ids[0] == XorPair::no_term || tested++ == max_xors_tested) break;
        Term total = terms.feature(ids[0]).term;
        for (const TermEnumerator::Id id : std::span(ids).subspan(1)) {
            if (id != XorPair::no_term) total = total ^ terms.feature(id).term;
        }
        Formula formula = Formula::of({total, cost});
        if (evidence.survives(formula)) return formula;
    }
    return std::nullopt;
}

}  // namespace grundy::app::guess
