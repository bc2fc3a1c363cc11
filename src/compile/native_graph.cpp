#include "compile/native_graph.hpp"

#include "compile/key_table.hpp"
#include "compile/tagged_words.hpp"

namespace grundy::app {
namespace {

using native::Task;
using native::u64;

class NativeGraph final : public RulesGraph {
public:
    NativeGraph(CompiledRules rules, const RulesFile& file, Budget& budget)
        : rules_(std::move(rules)),
          has_result_(file.has_result),
          has_score_(file.defines("score")),
          runner_(rules_, budget),
          layout_(std::make_unique<KeyLayout>(runner_.field_count())),
          table_(budget),
          results_(budget) {
        runner_.use(*layout_, *layout_);
    }

    [[nodiscard]] std::size_t size() const override { return table_.size(); }

    void expand(PositionId position, Player mover, detail::OptionWords& words) override {
        do {
            run(mover == Player::left ? Task::left_moves : Task::right_moves, position);
        } while (widened());
        number(runner_.output(), words);
    }

    Result result(PositionId position, Player /*mover*/) override {
        if (!has_result_) return Result::none;
        results_.resize(size());
        std::uint8_t& known = results_[position];
        if (known == 0) known = static_cast<std::uint8_t>(1 + run(Task::result, position));
        return static_cast<Result>(known - 1);
    }

    std::int64_t score(PositionId position) override {
        return has_score_ ? run(Task::score, position) : 0;
    }

    PositionId intern(const Value& position) override {
        const std::vector<u64> words = to_words(position);
        do {
            runner_.run(Task::pack, words.data());
        } while (widened());
        return table_.intern(runner_.output().data());
    }

    Value position(PositionId id) override {
        run(Task::unpack, id);
        return from_words(runner_.output().data());
    }

private:
    native::i64 run(Task task, PositionId id) {
        std::array<u64, 2> room{};
        return runner_.run(task, table_.words(id, room));
    }

    /// Appends the options that the rules wrote, with ids for their keys.
    void number(std::span<const u64> options, detail::OptionWords& words) {
        constexpr int ahead = 16;
        const std::size_t begin = words.size();
        words.resize(begin + options.size() + options.size() / 2);
        std::uint32_t* to = words.data() + begin;
        const u64* const end = options.data() + options.size();
        const u64* fetched = options.data();
        const auto fetch = [&] {
            if (*fetched >= native::option_header) {
                fetched += 2;
            } else {
                table_.prefetch(fetched);
                fetched += KeyTable::length(fetched);
            }
        };
        for (int i = 0; i < ahead && fetched != end; ++i) fetch();
        for (const u64* at = options.data(); at != end;) {
            if (fetched != end) fetch();
            if (*at >= native::option_header) {
                to = write_header(to, at[0], at[1]);
                at += 2;
            } else {
                *to++ = table_.intern(at);
                at += KeyTable::length(at);
            }
        }
        words.resize(to - words.data());
    }

    static std::uint32_t* write_header(std::uint32_t* to, u64 header, u64 points) {
        *to++ = detail::compound_bit |
                ((header & native::option_again) != 0 ? detail::again_bit : 0) |
                (points != 0 ? detail::points_bit : 0) | static_cast<std::uint32_t>(header);
        if (points == 0) return to;
        *to++ = static_cast<std::uint32_t>(points);
        *to++ = static_cast<std::uint32_t>(points >> 32);
        return to;
    }

    /// If the last run met values that its keys could not hold, makes room and rewrites all keys.
    bool widened() {
        if (runner_.misses().empty()) return false;
        // Each field doubles at least, but many may take turns: then they get room to spare.
        rewritten_ += size();
        const int spare_bits = static_cast<int>(rewritten_ / (2 * size() + 100'000));
        auto wider = std::make_unique<KeyLayout>(*layout_);
        for (const FieldMiss& miss : runner_.misses()) wider->widen(miss, spare_bits);
        runner_.use(*layout_, *wider);
        table_.rewrite([this](const u64* words) {
            runner_.run(Task::repack, words);
            if (!runner_.misses().empty()) throw std::logic_error("a key outgrew a wider layout");
            return runner_.output().data();
        });
        layout_ = std::move(wider);
        runner_.use(*layout_, *layout_);
        return true;
    }

    CompiledRules rules_;
    bool has_result_;
    bool has_score_;
    Runner runner_;
    std::unique_ptr<KeyLayout> layout_;
    KeyTable table_;
    Pages<std::uint8_t> results_;  ///< one more than the Result, or 0 if not yet known
    std::size_t rewritten_ = 0;
};

}  // namespace

std::unique_ptr<RulesGraph> graph_of(CompiledRules rules, const RulesFile& file, int /*threads*/,
                                     Budget& budget) {
    return std::make_unique<NativeGraph>(std::move(rules), file, budget);
}

}  // namespace grundy::app
