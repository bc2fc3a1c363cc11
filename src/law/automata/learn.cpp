#include "law/automata/learn.hpp"

#include <algorithm>
#include <numeric>

#include "law/automata/search.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::size_t max_learned_states = 150;
constexpr std::int64_t largest_number = 5'000;

using SuffixSet = std::uint32_t;
constexpr SuffixSet no_words = 0;
constexpr SuffixSet empty_word = 1;

/// For each length 0, 1, ..., the suffixes of that length that complete a prefix.
using Future = std::vector<SuffixSet>;

/// Sets of equally long words as shared trees, so that equal sets have the same number.
class Suffixes {
public:
    /// `letters` has `count` words, one after another.
    SuffixSet add(const Word& letters, std::size_t count) {
        if (count == 0) return no_words;
        const std::size_t length = letters.size() / count;
        std::vector<const Letter*> words(count);
        for (std::size_t i = 0; i < count; ++i) words[i] = letters.data() + i * length;
        return tree(words, 0, length);
    }

    /// The suffixes after each first letter.
    void children(SuffixSet set, std::vector<SuffixSet>& by_letter) const {
        std::ranges::fill(by_letter, no_words);
        if (set <= empty_word) return;
        const std::vector<std::uint32_t>& edges = *trees_.nth(set - 2);
        for (std::size_t i = 0; i < edges.size(); i += 2) by_letter[edges[i]] = edges[i + 1];
    }

private:
    SuffixSet tree(std::span<const Letter*> words, std::size_t depth, std::size_t length) {
        if (depth == length) return empty_word;
        const auto letter = [depth](const Letter* word) { return word[depth]; };
        std::ranges::sort(words, {}, letter);
        std::vector<std::uint32_t> edges;
        for (std::size_t first = 0, end = 0; first < words.size(); first = end) {
            while (end < words.size() && letter(words[end]) == letter(words[first])) ++end;
            edges.push_back(letter(words[first]));
            edges.push_back(tree(words.subspan(first, end - first), depth + 1, length));
        }
        const auto place = trees_.insert(std::move(edges)).first;
        return static_cast<SuffixSet>(place - trees_.begin()) + 2;
    }

    /// Each is a letter, its subtree, the next letter, ...
    OrderedSet<std::vector<std::uint32_t>, NumbersHash> trees_;
};

std::optional<std::int64_t> grade_of(std::int64_t value, bool grundy, Coding coding) {
    if (coding == Coding::number) return value;
    if (coding == Coding::power) return std::int64_t{1} << std::min<std::int64_t>(value, 62);
    if (value >= (grundy ? 1 : win)) return std::nullopt;
    return value;
}

SuffixSet spelt_members(const Table& table, Numeration numeration, Coding coding,
                        std::size_t length, Suffixes& suffixes) {
    const std::int64_t bound = numeration.count(length).clamped();
    std::vector<Digits> spellings(static_cast<std::size_t>(bound));
    Word letters;
    std::size_t count = 0;
    Point member;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::optional<std::int64_t> grade = grade_of(table.value(row), table.grundy, coding);
        if (!grade) continue;
        member.assign(table.point(row).begin(), table.point(row).end());
        member.push_back(*grade);
        if (std::ranges::max(member) >= bound) continue;
        letters.resize(letters.size() + length);
        Letter weight = 1;
        for (const std::int64_t number : member) {
            Digits& digits = spellings[number];
            if (digits.empty()) digits = numeration.digits(number, length);
            for (std::size_t i = 0; i < length; ++i)
                letters[count * length + i] += weight * digits[i];
            weight *= numeration.radix();
        }
        ++count;
    }
    return suffixes.add(letters, count);
}

/// A state for each future, breadth first; nothing if the table runs out.
std::optional<Dfa> merged_prefixes(const Suffixes& suffixes, const Future& start,
                                   std::size_t letters) {
    std::vector<Future> futures{start, Future(start.size(), no_words)};
    // Every beginning of a state's future leads to the first state that has it; the dead one wins.
    OrderedMap<Future, StateId, NumbersHash> state_of;
    const auto enter = [&](std::size_t state) {
        for (Future beginning = futures[state]; !beginning.empty(); beginning.pop_back()) {
            state_of.emplace(beginning, static_cast<StateId>(state));
        }
    };
    enter(1);
    enter(0);
    Dfa dfa{letters, {}, {}};
    std::vector<std::vector<SuffixSet>> children(start.size(), std::vector<SuffixSet>(letters));
    for (std::size_t state = 0; state < futures.size(); ++state) {
        if (futures[state].size() == 1 || futures.size() > max_learned_states) return std::nullopt;
        Future after(futures[state].size() - 1);
        for (std::size_t i = 0; i < after.size(); ++i) {
            suffixes.children(futures[state][i + 1], children[i]);
        }
        for (Letter letter = 0; letter < letters; ++letter) {
            for (std::size_t i = 0; i < after.size(); ++i) after[i] = children[i][letter];
            if (!state_of.contains(after)) {
                futures.push_back(after);
                enter(futures.size() - 1);
            }
            dfa.next.push_back(state_of.at(after));
        }
        dfa.accepting.push_back(futures[state][0] == empty_word);
    }
    dfa.next[0] = 0;
    return dfa;
}

/// Whether the automaton accepts just these of all words of their length.
bool explains(const Dfa& dfa, const Suffixes& suffixes, SuffixSet words, std::size_t length) {
    std::vector<std::pair<StateId, SuffixSet>> pairs{{0, words}};
    std::vector<SuffixSet> children(dfa.letters);
    for (std::size_t depth = 0; depth < length; ++depth) {
        OrderedSet<std::uint64_t> later;
        for (const auto& [state, set] : pairs) {
            suffixes.children(set, children);
            for (Letter letter = 0; letter < dfa.letters; ++letter) {
                later.insert(children[letter] * std::uint64_t{dfa.size()} + dfa.row(state)[letter]);
            }
        }
        pairs.clear();
        for (const std::uint64_t code : later)
            pairs.emplace_back(code % dfa.size(), code / dfa.size());
    }
    return std::ranges::all_of(pairs, [&](const auto& pair) {
        return dfa.accepting[pair.first] == (pair.second == empty_word);
    });
}

}  // namespace

void Table::add(const Point& point, std::int64_t value) {
    numbers.insert(numbers.end(), point.begin(), point.end());
    numbers.push_back(value);
}

std::optional<Relation> learn(const Table& table, Numeration numeration, Coding coding,
                              std::size_t length) {
    Tracks tracks = table.variables;
    tracks.emplace_back(grade_track);
    const std::size_t letters = letter_count(numeration.radix(), tracks.size());
    Suffixes suffixes;
    Future start(length + 1);
    start[length] = spelt_members(table, numeration, coding, length, suffixes);
    std::vector<SuffixSet> children(letters);
    for (std::size_t size = length; size > 0; --size) {
        suffixes.children(start[size], children);
        start[size - 1] = children[0];
    }
    const std::optional<Dfa> dfa = merged_prefixes(suffixes, start, letters);
    if (!dfa || !explains(*dfa, suffixes, start[length], length)) return std::nullopt;
    return from_digits(numeration, tracks, *dfa);
}

std::vector<TableSize> table_sizes(const std::vector<Numeration>& numerations) {
    std::vector<TableSize> sizes;
    for (const Numeration numeration : numerations) {
        for (std::size_t length = 2; length < numeration.length(largest_number); ++length) {
            sizes.push_back({numeration, length, numeration.count(length).clamped()});
        }
    }
    std::ranges::stable_sort(sizes, {}, &TableSize::bound);
    return sizes;
}

}  // namespace grundy::app::automata
