// A position is n words, each of which fits w bits. Its key holds just those bits:
//
//     short:  the n * w bits | n in 6 bits | w in 6 bits
//     long:   the header of KeyTable, then n << 8 | w, then the n * w bits
#include "engine/cpp_graph.hpp"

#include <bit>

#include "base/errors.hpp"
#include "engine/native/key_table.hpp"
#include "rules/cpp/cpp_game.hpp"

namespace grundy::app {
namespace {

using KeyWord = KeyTable::Word;

constexpr std::size_t short_key_bits = 50;

/// Returns the end of the key, which has at most two more words than `words`.
KeyWord* pack_key(std::span<const abi::Word> words, KeyWord* key) {
    abi::Word all = 1;
    for (const abi::Word word : words) all |= word;
    const auto width = static_cast<std::size_t>(std::bit_width(all));
    KeyWord bits = 0;
    std::size_t used = 0;
    if (words.size() * width <= short_key_bits) {
        for (const abi::Word word : words) bits |= word << std::exchange(used, used + width);
        *key = bits << 12 | words.size() << 6 | width;
        return key + 1;
    }
    KeyWord* end = key + 1;
    *end++ = words.size() << 8 | width;
    for (const abi::Word word : words) {
        bits |= word << used;
        used += width;
        if (used < 64) continue;
        *end++ = bits;
        used -= 64;
        bits = used == 0 ? 0 : word >> (width - used);
    }
    if (used > 0) *end++ = bits;
    *key = native::long_key + static_cast<KeyWord>(end - key - 1);
    return end;
}

void unpack_bits(const KeyWord* bits, std::size_t width, std::span<abi::Word> words) {
    const abi::Word mask = ~abi::Word{0} >> (64 - width);
    std::size_t at = 0;
    for (abi::Word& word : words) {
        word = bits[at / 64] >> at % 64;
        if (at % 64 + width > 64) word |= bits[at / 64 + 1] << (64 - at % 64);
        word &= mask;
        at += width;
    }
}

class CppGraph final : public RulesGraph {
public:
    CppGraph(CppGame& game, std::int64_t max_points)
        : game_(game),
          rules_(game.loaded()),
          max_points_(max_points),
          has_result_(game.file().has_result),
          table_(game.worker().budget()),
          results_(game.worker().budget()) {}

    [[nodiscard]] std::size_t size() const override { return table_.size(); }

    void expand(PositionId position, Player mover, detail::OptionWords& words) override {
        rules_.run(mover == Player::left ? abi::Task::left_options : abi::Task::right_options,
                   words_of(position));
        const std::span<const abi::Word> options = rules_.output();
        KeyWord* end = room_for(2 * options.size());
        for (std::size_t at = 0; at < options.size();) {
            const abi::Word first = options[at];
            if (first < abi::option_header) {
                KeyWord* const key = end;
                end = pack_key(options.subspan(at + 1, first), key);
                if (*key < native::long_key) table_.prefetch(key);
                at += 1 + first;
                continue;
            }
            *end++ = native::option_header | static_cast<std::uint32_t>(first) |
                     ((first & abi::option_again) != 0 ? native::option_again : 0);
            *end++ = static_cast<KeyWord>(allowed(static_cast<std::int64_t>(options[at + 1])));
            at += 2;
        }
        table_.number({keys_.data(), end}, true, words);
    }

    Result result(PositionId position, Player /*mover*/) override {
        if (!has_result_) return Result::none;
        results_.resize(size());
        std::uint8_t& known = results_[position];
        if (known == 0) {
            known =
                static_cast<std::uint8_t>(1 + rules_.run(abi::Task::result, words_of(position)));
        }
        return static_cast<Result>(known - 1);
    }

    std::int64_t score(PositionId position) override {
        return allowed(rules_.run(abi::Task::score, words_of(position)));
    }

    PositionId intern(const Value& position) override {
        game_.run(abi::Task::canonical, position);
        pack_key(rules_.output(), room_for(rules_.output().size() + 2));
        return table_.intern(keys_.data());
    }

    Value position(PositionId id) override { return game_.position_at(words_of(id)); }

private:
    KeyWord* room_for(std::size_t count) {
        if (keys_.size() < count) keys_.resize(count);
        return keys_.data();
    }

    const abi::Word* words_of(PositionId id) {
        std::array<KeyWord, 2> room{};
        const KeyWord* const key = table_.words(id, room);
        if (key == room.data()) {
            const KeyWord bits = *key >> 12;
            words_.resize(*key >> 6 & 63);
            unpack_bits(&bits, *key & 63, words_);
        } else {
            words_.resize(*key >> 8);
            unpack_bits(key + 1, *key & 255, words_);
        }
        return words_.data();
    }

    [[nodiscard]] std::int64_t allowed(std::int64_t points) const {
        if (points <= max_points_) return points;
        throw BadInput(game_.file().path + ": beside Python rules, points may be at most " +
                       std::to_string(max_points_));
    }

    CppGame& game_;
    LoadedRules& rules_;
    std::int64_t max_points_;
    bool has_result_;
    KeyTable table_;
    Pages<std::uint8_t> results_;  ///< one more than the Result, or 0 if not yet known
    std::vector<abi::Word> words_;
    std::vector<KeyWord> keys_;
};

}  // namespace

std::unique_ptr<RulesGraph> cpp_graph(Game& game, std::int64_t max_points) {
    return std::make_unique<CppGraph>(dynamic_cast<CppGame&>(game), max_points);
}

}  // namespace grundy::app
