// Sets of large values that find their gaps quickly.
#pragma once

#include "arrays.hpp"

namespace grundy::dense {

/// Points to a bit for each value up to the job's limit, which itself is never present, so that no
/// search runs off the end. Before those bits, and going backwards, are two levels of summary in
/// groups of 65 words: a bit for each word that is full, after a bit for each of those that is.
struct ValueSet {
    Word* words;

    /// Null if `optional` and memory is short.
    static ValueSet create(Job* job, bool optional) {
        const Int count = job->limit / 64 + 1;
        const Int before = (count / 64 + count / 4096 + 2 + 3) / 4 * 4;
        Word* const all = allocate<Word>(job, before + count + 3, optional);
        return {all == nullptr ? nullptr : all + before};
    }

    INLINE void add(Word value) const {
        if (~(words[value / 64] |= bit(value)) != 0) return;
        if (~(full_words(value >> 12) |= bit(value >> 6)) != 0) return;
        full_groups(value >> 18) |= bit(value >> 12);
    }

    INLINE void remove(Word value) const {
        words[value / 64] &= ~bit(value);
        full_words(value >> 12) &= ~bit(value >> 6);
        full_groups(value >> 18) &= ~bit(value >> 12);
    }

    /// The first word, from `word` on, that is not full.
    INLINE Word next_gap(Word word) const {
        const Word open = ~full_words(word / 64) >> word % 64;
        if (open != 0) return word + __builtin_ctzll(open);
        Word group = word / 64 + 1;
        while (~full_groups(group / 64) >> group % 64 == 0) group = (group | 63) + 1;
        group += __builtin_ctzll(~full_groups(group / 64) >> group % 64);
        return group * 64 + __builtin_ctzll(~full_words(group));
    }

private:
    static INLINE Word bit(Word number) { return Word{1} << number % 64; }
    INLINE Word& full_words(Word group) const { return *(words - 2 - group - group / 64); }
    INLINE Word& full_groups(Word index) const { return *(words - 1 - 65 * index); }
};

/// The first word, from `word` on, that the sets together do not fill.
template <int count>
INLINE Word next_gap(const ValueSet* sets, Word word) {
    if constexpr (count == 1) return sets[0].next_gap(word);
    while (true) {
        for (const Word end = word + 64; word < end;) {
#ifdef WITH_AVX2
            Bytes seen = {};
            UNROLLED for (int i = 0; i < count; ++i) {
                seen |= *reinterpret_cast<const Bytes*>(sets[i].words + word);
            }
            const unsigned open = ~__builtin_ia32_pmovmskb256(static_cast<Bytes>(seen == -1));
            if (open != 0) return word + __builtin_ctz(open) / 8;
            word += 4;
#else
            Word seen = 0;
            UNROLLED for (int i = 0; i < count; ++i) seen |= sets[i].words[word];
            if (~seen != 0) return word;
            ++word;
#endif
        }
        UNROLLED for (int i = 0; i < count; ++i) word = sets[i].next_gap(word);
    }
}

}  // namespace grundy::dense
