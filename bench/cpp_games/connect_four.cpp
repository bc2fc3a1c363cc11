// Connect Four on bitboards: a column is `height` bits, and one that stays empty.
#include <grundy/rules.hpp>

struct ConnectFour {
    int width = 4, height = 4;
    using Position = std::pair<std::uint64_t, std::uint64_t>;  // the mover's discs, and the other's

    void for_each_option(const Position& position, auto&& visit) const {
        const auto [mine, theirs] = position;
        for (int column = 0; column < width; ++column) {
            const std::uint64_t bottom = 1ULL << column * (height + 1);
            const std::uint64_t disc = ((mine | theirs) + bottom) & ((bottom << height) - bottom);
            if (disc != 0) visit(Position{theirs, mine | disc});
        }
    }

    [[nodiscard]] grundy::Result result(const Position& position) const {
        const auto [mine, theirs] = position;
        for (const int step : {1, height, height + 1, height + 2}) {
            const std::uint64_t pairs = theirs & theirs >> step;
            if ((pairs & pairs >> 2 * step) != 0) return grundy::Result::loss;
        }
        const bool full = __builtin_popcountll(mine | theirs) == width * height;
        return full ? grundy::Result::draw : grundy::Result::none;
    }
};
GRUNDY_RULES(ConnectFour, (mine, theirs), (width, height));
