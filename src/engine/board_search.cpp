#include "engine/board_search.hpp"

#include <algorithm>
#include <concepts>

#include "grundy/partizan/boards.hpp"

namespace grundy::app {
namespace {

template <class Boards>
class BoardSearchOf final : public BoardSearch {
public:
    explicit BoardSearchOf(GameStore& store) : boards_(store) {}

    std::optional<ShortGame> value(const Value& position) override {
        return attempt(position, [&](const std::string& board) { return boards_.value(board); });
    }

    [[nodiscard]] std::ptrdiff_t excess(const Value& position) const override {
        if (is_strip || position.at(0).kind() != Value::Kind::string) return 0;
        const auto count = [&](char cell) {
            return std::ranges::count(position.at(0).text(), cell);
        };
        return std::same_as<Boards, Domineering> ? count('.') - 25 : count('x') + count('o') - 15;
    }

    std::optional<bool> wins(const Value& position, ShortGame rest, Player mover) override {
        return attempt(position, [&](const std::string& board) {
            if constexpr (is_strip) {
                return (boards_.value(board) + rest).wins_moving_first(mover);
            } else {
                return boards_.wins_moving_first(board, rest, mover);
            }
        });
    }

    [[nodiscard]] std::uint64_t positions() const override { return boards_.positions(); }

private:
    static constexpr bool is_strip = std::same_as<Boards, ToadsAndFrogs>;

    template <class Work>
    static auto attempt(const Value& position, Work work) -> std::optional<decltype(work(""))> {
        if (position.at(0).kind() != Value::Kind::string) return std::nullopt;
        const std::string& board = position.at(0).text();
        // In the rules a position is one strip; only `start` reads several.
        if (is_strip && board.find('|') != std::string::npos) return std::nullopt;
        try {
            return work(board);
        } catch (const NotationError&) {
        } catch (const ValueTooLarge&) {
        }
        return std::nullopt;
    }

    Boards boards_;
};

template <class Boards>
std::unique_ptr<BoardSearch> make_board_search(GameStore& store) {
    return std::make_unique<BoardSearchOf<Boards>>(store);
}

using BoardSearchMaker = std::unique_ptr<BoardSearch> (*)(GameStore&);

BoardSearchMaker board_search_maker(const RulesFile& file) {
    if (!file.built_in) return nullptr;
    if (file.path.ends_with("/domineering.py")) return make_board_search<Domineering>;
    if (file.path.ends_with("/clobber.py")) return make_board_search<Clobber>;
    if (file.path.ends_with("/toads_and_frogs.py")) return make_board_search<ToadsAndFrogs>;
    return nullptr;
}

}  // namespace

bool has_board_search(const RulesFile& file) { return board_search_maker(file) != nullptr; }

std::unique_ptr<BoardSearch> board_search(const RulesFile& file, GameStore& store) {
    const BoardSearchMaker make = board_search_maker(file);
    return make != nullptr ? make(store) : nullptr;
}

}  // namespace grundy::app
