#include "law/automata/relation.hpp"

#include <algorithm>
#include <cassert>

namespace grundy::app::automata {
namespace {

constexpr std::size_t max_letters = 4096;

Tracks sorted_once(Tracks tracks) {
    std::ranges::sort(tracks);
    tracks.erase(std::unique(tracks.begin(), tracks.end()), tracks.end());
    return tracks;
}

bool is_among(const std::string& track, const Tracks& tracks) {
    return std::ranges::find(tracks, track) != tracks.end();
}

/// For each letter over `tracks`, the letter that it shows on the tracks `seen`.
Word reads(Digit radix, const Tracks& tracks, const Tracks& seen) {
    Word shown{0};
    shown.reserve(letter_count(radix, tracks.size()));
    for (const std::string& track : tracks) {
        Letter unit = 0;
        Letter weight = 1;
        for (const std::string& other : seen) {
            if (other == track) unit += weight;
            weight *= radix;
        }
        const std::size_t lower = shown.size();
        for (std::size_t i = lower; i < lower * radix; ++i)
            shown.push_back(shown[i - lower] + unit);
    }
    return shown;
}

/// The state is the set of tracks on which only 0 may follow, or -1 after a fault.
Dfa proper_spellings(Numeration numeration, std::size_t width) {
    const std::size_t letters = letter_count(numeration.radix(), width);
    if (numeration.is_base()) return {letters, std::vector<StateId>(letters), {true}};
    std::vector<int> nonzero(letters);
    std::vector<int> barring(letters);
    for (Letter letter = 1; letter < letters; ++letter) {
        const Digit digit = letter % numeration.radix();
        const Letter rest = letter / numeration.radix();
        nonzero[letter] = 2 * nonzero[rest] + (digit != 0 ? 1 : 0);
        barring[letter] = 2 * barring[rest] + (numeration.needs_zero_after(digit) ? 1 : 0);
    }
    const auto step = [&](int barred, Letter letter) {
        return barred < 0 || (barred & nonzero[letter]) != 0 ? -1 : barring[letter];
    };
    return explore(0, letters, step, [](int barred) { return barred >= 0; });
}

}  // namespace

Relation::Relation(Numeration numeration, Tracks tracks, Dfa dfa)
    : numeration_(numeration),
      tracks_(std::move(tracks)),
      dfa_(std::make_shared<const Dfa>(std::move(dfa))) {}

bool Relation::has_track(const std::string& track) const { return is_among(track, tracks_); }

std::size_t Relation::states() const { return dfa_->size() - (dfa_->dead_state() ? 1 : 0); }

bool Relation::holds(const Bindings& values) const {
    std::vector<Integer> tuple;
    for (const std::string& track : tracks_) {
        if (values.at(track) < 0) return false;
        tuple.push_back(values.at(track));
    }
    return dfa_->accepts(spell(numeration_, tuple));
}

std::optional<Bindings> Relation::example() const {
    const std::optional<Word> word = dfa_->shortest_word();
    if (!word) return std::nullopt;
    return numbers(*word);
}

std::optional<Bindings> Relation::complete(const Bindings& known) const {
    Tracks given;
    std::vector<Integer> tuple;
    for (const std::string& track : tracks_) {
        if (!known.contains(track)) continue;
        given.push_back(track);
        tuple.push_back(known.at(track));
    }
    std::vector<Word> matching(letter_count(numeration_.radix(), given.size()));
    const Word shown = reads(numeration_.radix(), tracks_, given);
    for (Letter letter = 0; letter < shown.size(); ++letter) {
        matching[shown[letter]].push_back(letter);
    }
    // Each state reached keeps one word that leads to it, as a letter after an earlier entry.
    struct Reached {
        StateId state;
        Letter letter;
        std::size_t earlier;
    };
    std::vector<Reached> reached{{0, 0, 0}};
    std::vector<std::size_t> met_in_round(dfa_->size());
    std::size_t round = met_in_round[0] = 1;
    const auto extend = [&](std::size_t entry, const Word& choices) {
        for (const Letter letter : choices) {
            const StateId target = dfa_->row(reached[entry].state)[letter];
            if (std::exchange(met_in_round[target], round) == round) continue;
            reached.push_back({target, letter, entry});
        }
    };
    // Leading zeros add states until no new one appears, as the other numbers may be the longer.
    for (std::size_t entry = 0; entry < reached.size(); ++entry) extend(entry, matching[0]);
    std::size_t first = 0;
    for (const Letter seen : spell(numeration_, tuple)) {
        ++round;
        for (const std::size_t end = reached.size(); first < end; ++first) {
            extend(first, matching[seen]);
        }
    }
    for (; first < reached.size(); ++first) {
        if (!dfa_->accepting[reached[first].state]) continue;
        Word word;
        for (std::size_t entry = first; entry != 0; entry = reached[entry].earlier) {
            word.push_back(reached[entry].letter);
        }
        std::ranges::reverse(word);
        return numbers(word);
    }
    return std::nullopt;
}

Bindings Relation::numbers(const Word& word) const {
    Bindings found;
    for (std::size_t place = 0; place < tracks_.size(); ++place) {
        Digits digits = word;
        for (Digit& digit : digits) digit = digit_of(digit, numeration_.radix(), place);
        found.emplace(tracks_[place], numeration_.value(digits));
    }
    return found;
}

Relation operator&(const Relation& a, const Relation& b) { return a.combine(b, Connective::both); }

Relation operator|(const Relation& a, const Relation& b) {
    const Relation either = a.combine(b, Connective::either);
    return a.tracks_ == b.tracks_ ? either : either.proper();
}

Relation operator^(const Relation& a, const Relation& b) {
    const Relation differing = a.combine(b, Connective::exactly_one);
    return a.tracks_ == b.tracks_ ? differing : differing.proper();
}

Relation operator-(const Relation& a, const Relation& b) {
    const Relation difference = a.combine(b, Connective::only_left);
    return difference.tracks_ == a.tracks_ ? difference : difference.proper();
}

Relation Relation::operator~() const { return everything(numeration_, tracks_) - *this; }

Relation Relation::exists(const std::string& track) const { return exists_all(Tracks{track}); }

Relation Relation::exists_all(const Tracks& hidden) const {
    Tracks kept = tracks_;
    std::erase_if(kept, [&](const std::string& track) { return is_among(track, hidden); });
    if (kept == tracks_) return *this;
    const Digit radix = numeration_.radix();
    Dfa projected = project(*dfa_, reads(radix, tracks_, kept), letter_count(radix, kept.size()));
    return {numeration_, std::move(kept), std::move(projected)};
}

Relation Relation::only(const Tracks& kept) const {
    Relation relation = *this;
    for (const std::string& track : tracks_) {
        if (!is_among(track, kept)) relation = relation.exists(track);
    }
    return relation;
}

Relation Relation::rename(const std::map<std::string, std::string>& names) const {
    Relation renamed = *this;
    for (std::string& track : renamed.tracks_) {
        if (const auto found = names.find(track); found != names.end()) track = found->second;
    }
    const Tracks ordered = sorted_once(renamed.tracks_);
    if (ordered == renamed.tracks_) return renamed;
    return {numeration_, ordered,
            relabel(*dfa_, reads(numeration_.radix(), ordered, renamed.tracks_))};
}

Relation Relation::rename(const std::string& from, const std::string& to) const {
    return rename({std::pair<const std::string, std::string>(from, to)});
}

Relation Relation::proper() const {
    return numeration_.is_base() ? *this : *this & everything(numeration_, tracks_);
}

Value Relation::saved() const {
    // Three bytes for each target, and one for each state.
    std::string next;
    for (const StateId target : dfa_->next) {
        for (const int shift : {0, 8, 16}) next.push_back(static_cast<char>(target >> shift));
    }
    const std::string accepting(dfa_->accepting.begin(), dfa_->accepting.end());
    return Value::tuple({numeration_.radix(), numeration_.is_base(), tracks_,
                         Value::bytes(std::move(next)), Value::bytes(accepting)});
}

Relation Relation::restored(const Value& saved) {
    const auto radix = static_cast<Digit>(saved.at(0).integer());
    Tracks tracks = saved.at(2).texts();
    const std::string& next = saved.at(3).text();
    const std::string& accepting = saved.at(4).text();
    Dfa dfa{letter_count(radix, tracks.size()), std::vector<StateId>(next.size() / 3),
            std::vector<bool>(accepting.begin(), accepting.end())};
    for (std::size_t i = 0; i < next.size(); ++i) {
        dfa.next[i / 3] |= StateId{static_cast<unsigned char>(next[i])} << (i % 3 * 8);
    }
    return {saved.at(1).boolean() ? Numeration::base(radix) : Numeration::ostrowski(radix - 1),
            std::move(tracks), std::move(dfa)};
}

Relation Relation::combine(const Relation& other, Connective connective) const {
    assert(numeration_ == other.numeration_);
    Tracks all;
    std::ranges::set_union(tracks_, other.tracks_, std::back_inserter(all));
    const Digit radix = numeration_.radix();
    Dfa both = product(*dfa_, reads(radix, all, tracks_), *other.dfa_,
                       reads(radix, all, other.tracks_), connective);
    return {numeration_, std::move(all), std::move(both)};
}

Relation from_digits(Numeration numeration, const Tracks& tracks, const Dfa& dfa) {
    assert(dfa.row(0)[0] == 0);
    const Tracks distinct = sorted_once(tracks);
    return Relation(numeration, distinct, relabel(dfa, reads(numeration.radix(), distinct, tracks)))
        .proper();
}

Relation everything(Numeration numeration, const Tracks& tracks) {
    const Tracks ordered = sorted_once(tracks);
    return {numeration, ordered, proper_spellings(numeration, ordered.size())};
}

Relation nothing(Numeration numeration) { return {numeration, {}, Dfa{1, {0}, {false}}}; }

std::size_t letter_count(Digit radix, std::size_t width) {
    std::size_t count = 1;
    for (std::size_t i = 0; i < width; ++i) {
        count *= radix;
        if (count > max_letters) {
            throw TooLarge("an automaton would have to read " + std::to_string(width) +
                           " numbers at once");
        }
    }
    return count;
}

Digit digit_of(Letter letter, Digit radix, std::size_t place) {
    for (; place > 0; --place) letter /= radix;
    return letter % radix;
}

Word spell(Numeration numeration, const std::vector<Integer>& numbers) {
    Word word(numbers.empty() ? 0 : numeration.length(std::ranges::max(numbers)));
    Letter weight = 1;
    for (const Integer& number : numbers) {
        const Digits digits = numeration.digits(number, word.size());
        for (std::size_t i = 0; i < word.size(); ++i) word[i] += weight * digits[i];
        weight *= numeration.radix();
    }
    return word;
}

}  // namespace grundy::app::automata
