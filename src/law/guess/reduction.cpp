#include "law/guess/reduction.hpp"

#include <map>

#include "grundy/core/id_table.hpp"
#include "law/guess/lines.hpp"

namespace grundy::app::guess {
namespace {

/// Rows of the commonest value agree by chance, so only the others count.
constexpr int min_agreements = 10;

class ReductionSearch {
public:
    explicit ReductionSearch(const Evidence& evidence)
        : table_(evidence.names(), evidence.rows(Level::fit)),
          current_{evidence.names(), features_of(evidence.names())} {
        std::map<std::int64_t, int> counts;
        for (const std::int64_t value : table_.values()) {
            if (++counts[value] > counts[commonest_]) commonest_ = value;
        }
    }

    [[nodiscard]] const Reduction& current() const { return current_; }

    bool drop_one() {
        const std::size_t count = current_.names.size();
        for (std::size_t i = 0; i < count && count > 1; ++i) {
            if (accept({without(current_.names, i), without(current_.definitions, i)})) return true;
        }
        for (std::size_t j = 0; j < count; ++j) {
            for (std::size_t i = 0; i < j; ++i) {
                if (join_pair(i, j) || shift_triples(i, j)) return true;
            }
        }
        return false;
    }

    bool sort_a_pair() {
        for (std::size_t j = 0; j < current_.names.size(); ++j) {
            for (std::size_t i = 0; i < j; ++i) {
                Reduction trial = current_;
                define(trial, i, "low", minimum(term(i), term(j)));
                define(trial, j, "high", maximum(term(i), term(j)));
                if (accept(std::move(trial))) return true;
            }
        }
        return false;
    }

private:
    [[nodiscard]] const Term& term(std::size_t place) const {
        return current_.definitions[place].term;
    }

    void define(Reduction& trial, std::size_t place, const std::string& wish,
                const Term& definition) const {
        std::vector<std::string> taken = table_.names();
        taken.insert(taken.end(), trial.names.begin(), trial.names.end());
        std::string name = wish;
        for (int number = 2; std::ranges::count(taken, name) > 0; ++number) {
            name = wish + std::to_string(number);
        }
        trial.names[place] = name;
        trial.definitions[place] = {definition, 2};
    }

    bool accept_without(const Reduction& trial, std::size_t place) {
        return accept({without(trial.names, place), without(trial.definitions, place)});
    }

    bool join_pair(std::size_t i, std::size_t j) {
        const Term x = term(i);
        const Term y = term(j);
        using Joining = std::pair<const char*, Term>;
        for (const auto& [wish, definition] :
             {Joining("gap", y - x), Joining("total", x + y), Joining("product", x * y),
              Joining("quotient", x / y), Joining("quotient", y / x),
              Joining("least", minimum(x, y)), Joining("largest", maximum(x, y)),
              Joining("nim_sum", x ^ y), Joining("common", make_term(Op::gcd, {x, y}))}) {
            Reduction trial = current_;
            define(trial, i, wish, definition);
            if (accept_without(trial, j)) return true;
        }
        return false;
    }

    /// Measures the two from an earlier third.
    bool shift_triples(std::size_t i, std::size_t j) {
        for (std::size_t origin = 0; origin < i; ++origin) {
            Reduction trial = current_;
            define(trial, i, "gap", term(i) - term(origin));
            define(trial, j, "gap", term(j) - term(origin));
            if (accept_without(trial, origin)) return true;
        }
        return false;
    }

    /// The rows that repeat an earlier one, and whose value is not the commonest; -1 at a conflict.
    [[nodiscard]] int agreements(const Features& definitions) const {
        std::vector<const Column*> columns;
        for (const Feature& definition : definitions) {
            columns.push_back(table_.column(definition.term));
            if (columns.back() == nullptr) return -1;
        }
        std::unordered_map<std::uint64_t, std::int64_t> seen;
        int count = 0;
        for (std::size_t i = 0; i < table_.size(); ++i) {
            std::uint64_t hash = 0;
            for (const Column* const column : columns) hash = detail::mix_hash(hash, (*column)[i]);
            const auto [entry, is_new] = seen.try_emplace(hash, table_.values()[i]);
            if (entry->second != table_.values()[i]) return -1;
            if (!is_new && entry->second != commonest_) ++count;
        }
        return count;
    }

    bool accept(Reduction trial) {
        const int count = agreements(trial.definitions);
        if (count < agreements_ + min_agreements) return false;
        agreements_ = count;
        current_ = std::move(trial);
        return true;
    }

    Table table_;
    Reduction current_;
    std::int64_t commonest_ = 0;
    int agreements_ = 0;
};

}  // namespace

std::optional<Formula> Reduction::formula(
    Evidence& evidence, const std::function<std::optional<Formula>(Evidence&)>& learn) const {
    std::optional<Evidence> reduced = evidence.over(definitions, names);
    const std::optional<Formula> inner = reduced ? learn(*reduced) : std::nullopt;
    if (!inner) return std::nullopt;
    Formula whole = with_definitions(*inner, names, definitions);
    if (!evidence.survives(whole)) return std::nullopt;
    return whole;
}

std::optional<Reduction> fewer_names(const Evidence& evidence) {
    ReductionSearch search(evidence);
    bool is_reduced = false;
    while (search.drop_one()) is_reduced = true;
    return is_reduced ? std::optional(search.current()) : std::nullopt;
}

std::optional<Reduction> sorted_pair(const Evidence& evidence) {
    ReductionSearch search(evidence);
    return search.sort_a_pair() ? std::optional(search.current()) : std::nullopt;
}

}  // namespace grundy::app::guess
