#include "engine/guarded/guarded_graph.hpp"

#include <bit>
#include <limits>

#include "grundy/core/id_table.hpp"

namespace grundy::app {
namespace {

/// Appends the integers of `value`. False unless it has that form and they fit 64 bits.
bool read_integers(const Symbolic& form, const Value& value, std::vector<std::int64_t>& integers) {
    if (form.is_term()) {
        if (value.kind() != Value::Kind::integer) return false;
        integers.push_back(value.integer());
        return true;
    }
    if (!form.is_tuple()) return value.kind() == form.constant().kind() && value == form.constant();
    if (value.kind() != Value::Kind::tuple || value.items().size() != form.items().size()) {
        return false;
    }
    for (std::size_t i = 0; i < form.items().size(); ++i) {
        if (!read_integers(form.items()[i], value.at(i), integers)) return false;
    }
    return true;
}

/// Some ids of positions whose integers are small and not negative. The options of a position are
/// mostly near each other in it, so it misses the processor's cache less than a hash table does.
class IdBox {
public:
    static constexpr PositionId empty = ~PositionId{0};

    explicit IdBox(std::size_t dimensions) : bits_(dimensions) {}

    /// Null outside the box.
    PositionId* cell(const std::int64_t* integers) {
        std::uint64_t index = 0;
        for (const int bits : bits_) {
            const auto integer = static_cast<std::uint64_t>(*integers++);
            if (integer >> bits != 0) return nullptr;
            index = index << bits | integer;
        }
        return &cells_[index];
    }

    /// Makes room for that point, and forgets all. False if that takes more than `max_cells`.
    bool widen(const std::int64_t* integers, std::size_t max_cells) {
        const auto needed = [&](std::size_t i) {
            const auto integer = static_cast<std::uint64_t>(integers[i]);
            return std::max(bits_[i], static_cast<int>(std::bit_width(integer)));
        };
        int total = 0;
        for (std::size_t i = 0; i < bits_.size(); ++i) total += needed(i);
        if (total >= static_cast<int>(std::bit_width(max_cells))) return false;
        for (std::size_t i = 0; i < bits_.size(); ++i) bits_[i] = needed(i);
        cells_.assign(std::size_t{1} << total, empty);
        return true;
    }

private:
    std::vector<int> bits_;  ///< the box has 2^bits cells along each integer
    std::vector<PositionId> cells_ = std::vector<PositionId>(1, empty);
};

class GuardedGraph final : public RulesGraph {
public:
    GuardedGraph(std::shared_ptr<const PreparedGame> game, std::vector<std::int64_t> parameters,
                 TurnCounter count)
        : game_(std::move(game)),
          count_(std::move(count)),
          key_size_(1 + game_->max_integers),
          first_variable_(parameters.size()),
          frame_(std::move(parameters)) {
        frame_.resize(game_->frame_size);
        boxes_.reserve(game_->states.size());
        for (const PreparedGame::State& state : game_->states) boxes_.emplace_back(state.integers);
    }

    [[nodiscard]] std::size_t size() const override { return table_.size(); }

    void expand(PositionId position, Player mover, detail::OptionWords& words) override {
        const PreparedGame::State& state = enter(position);
        state.obligations.require(frame_.data(), count_);
        const std::int64_t before = std::ssize(words);
        const bool is_right = game_->partizan && mover == Player::right;
        for (const PreparedGame::Move& move : is_right ? state.right : state.left) {
            move.prepared.for_each(frame_.data(), count_, values_, [&] {
                const std::int64_t room = max_moves_ - (std::ssize(words) - before);
                if (room < 0) throw TooManyMoves("a position has too many moves");
                if (move.is_plain) {
                    words.push_back(number(move.parts[0], values_.integers.data()));
                } else {
                    append_compound(move, room, words);
                }
            });
        }
    }

    Result result(PositionId position, Player /*mover*/) override {
        if (!game_->has_results) return Result::none;
        results_.resize(size());
        std::optional<Result>& known = results_[position];
        if (!known) known = result_in(enter(position));
        return *known;
    }

    std::int64_t score(PositionId position) override {
        const PreparedGame::State& state = enter(position);
        if (!state.score) return 0;
        state.score->first.require(frame_.data(), count_);
        return small_value(state.score->second, frame_.data());
    }

    PositionId intern(const Value& position) override {
        std::vector<std::int64_t>& integers = values_.integers;
        for (std::uint32_t state = 0; state < game_->states.size(); ++state) {
            integers.clear();
            if (read_integers(game_->states[state].form, position, integers)) {
                return number({state, static_cast<std::uint32_t>(integers.size())},
                              integers.data());
            }
        }
        throw NativeGaveUp("the guarded moves have no position of this form");
    }

    Value position(PositionId id) override {
        const std::int64_t* key = &keys_[id * key_size_];
        const Symbolic& form = game_->states[static_cast<std::size_t>(*key++)].form;
        return value_with(form, key);
    }

    void limit_moves(std::int64_t max_moves) override { max_moves_ = max_moves; }

private:
    /// Puts its integers into the frame.
    const PreparedGame::State& enter(PositionId position) {
        const std::int64_t* const key = &keys_[position * key_size_];
        const PreparedGame::State& state = game_->states[static_cast<std::size_t>(*key)];
        std::copy_n(key + 1, state.integers, frame_.data() + first_variable_);
        return state;
    }

    Result result_in(const PreparedGame::State& state) {
        state.obligations.require(frame_.data(), count_);
        for (const auto& [result, condition] : state.results) {
            if (small_value(condition, frame_.data()) != 0) return result;
        }
        return Result::none;
    }

    void append_compound(const PreparedGame::Move& move, std::int64_t room,
                         detail::OptionWords& words) {
        parts_.clear();
        const std::int64_t* integers = values_.integers.data();
        for (std::size_t i = 0; i < move.parts.size(); ++i) {
            const std::int64_t copies = values_.copies.empty() ? 1 : values_.copies[i];
            if (copies > std::min<std::int64_t>(room, 1 << 24)) {
                throw TooManyMoves("a move has too many parts");
            }
            for (std::int64_t copy = 0; copy < copies; ++copy) {
                parts_.push_back(copy == 0 ? number(move.parts[i], integers) : parts_.back());
            }
            integers += move.parts[i].integers;
        }
        detail::append_option(words, {parts_, move.again, values_.gain});
    }

    PositionId number(PreparedGame::Target target, const std::int64_t* integers) {
        IdBox& box = boxes_[target.state];
        PositionId* cell = box.cell(integers);
        if (cell != nullptr && *cell != IdBox::empty) return *cell;
        const PositionId id = find_or_add(target, integers);
        if (cell == nullptr && box.widen(integers, 64 + 8 * size())) cell = box.cell(integers);
        if (cell != nullptr) *cell = id;
        return id;
    }

    PositionId find_or_add(PreparedGame::Target target, const std::int64_t* integers) {
        std::uint64_t hash = target.state;
        for (std::size_t i = 0; i < target.integers; ++i) {
            hash = detail::mix_hash(hash, static_cast<std::uint64_t>(integers[i]));
        }
        const std::size_t known = size();
        const PositionId id = table_.find_or_add(hash, [&](PositionId other) {
            const std::int64_t* const key = &keys_[other * key_size_];
            std::int64_t differs = *key ^ target.state;
            for (std::size_t i = 0; i < target.integers; ++i) differs |= key[i + 1] ^ integers[i];
            return differs == 0;
        });
        if (id == known) {
            keys_.push_back(target.state);
            for (std::size_t i = 0; i + 1 < key_size_; ++i) {
                keys_.push_back(i < target.integers ? integers[i] : 0);
            }
        }
        return id;
    }

    std::shared_ptr<const PreparedGame> game_;
    TurnCounter count_;
    std::size_t key_size_;
    std::size_t first_variable_;
    std::vector<std::int64_t> frame_;
    std::int64_t max_moves_ = std::numeric_limits<std::int64_t>::max();
    detail::IdTable table_;
    std::vector<std::int64_t> keys_;  ///< for each position its state, and then its integers
    std::vector<IdBox> boxes_;        ///< for each state
    std::vector<std::optional<Result>> results_;
    PreparedMove::Values values_;
    std::vector<PositionId> parts_;
};

PreparedGame::Move prepared_move(const GuardedGame& game, const GuardedMove& move,
                                 const std::vector<std::string>& names) {
    const bool is_plain =
        move.parts.size() == 1 && move.copies.empty() && !move.again && !move.gain;
    PreparedGame::Move prepared{{move, names}, {}, move.again, is_plain};
    prepared.parts.reserve(move.parts.size());
    for (const Symbolic& part : move.parts) {
        const auto state = game.states.find(form_of(part, game.names));
        if (state == game.states.end()) throw std::logic_error("a move leads to no state");
        prepared.parts.push_back({static_cast<std::uint32_t>(state - game.states.begin()),
                                  static_cast<std::uint32_t>(part.integers().size())});
    }
    return prepared;
}

}  // namespace

PreparedGame::PreparedGame(const GuardedGame& game, const std::vector<GuardedTerm>& scores)
    : partizan(game.partizan) {
    for (const auto& [form, given] : game.states) {
        std::vector<std::string> names = game.parameters;
        for (std::string& name : given.variables()) names.push_back(std::move(name));
        State state{form, names.size() - game.parameters.size(), {given.obligations, names}};
        const auto add_moves = [&](const std::vector<GuardedMove>& moves, std::vector<Move>& own) {
            for (const GuardedMove& move : moves) {
                own.push_back(prepared_move(game, move, names));
                frame_size = std::max(frame_size, own.back().prepared.frame_size());
            }
        };
        add_moves(given.left, state.left);
        if (partizan) add_moves(given.right, state.right);
        for (const auto& [result, condition] : given.results) {
            state.results.emplace_back(result, IntegerFunction(condition, names));
        }
        if (!scores.empty()) {
            const GuardedTerm& score = scores.at(states.size());
            state.score.emplace(PreparedObligations(score.obligations, names),
                                IntegerFunction(score.term, names));
            frame_size = std::max(frame_size, state.score->first.frame_size());
        }
        has_results = has_results || !state.results.empty();
        max_integers = std::max(max_integers, state.integers);
        frame_size = std::max(frame_size, state.obligations.frame_size());
        states.push_back(std::move(state));
    }
}

std::unique_ptr<RulesGraph> guarded_graph(std::shared_ptr<const PreparedGame> game,
                                          std::vector<std::int64_t> parameters, TurnCounter count) {
    return std::make_unique<GuardedGraph>(std::move(game), std::move(parameters), std::move(count));
}

Value value_with(const Symbolic& form, const std::int64_t*& integers) {
    if (form.is_term()) return *integers++;
    if (!form.is_tuple()) return form.constant();
    Value::Items items;
    items.reserve(form.items().size());
    for (const Symbolic& item : form.items()) items.push_back(value_with(item, integers));
    return Value::tuple(std::move(items));
}

}  // namespace grundy::app
