// Reads expressions in the notation of Aaron Siegel's CGSuite.
//
//     sum     = term { "+" term | "-" term | switch }
//     term    = { "-" | "+" } ( switch | "(" sum ")" | braces | call | name | literal )
//     switch  = "+-" ( "{" list "}" | term )
//     braces  = "{" list bars list { bars list } "}"
//     literal = [ number ] [ ups ] [ star ]  |  number tiny
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/partizan/atomic_weight.hpp"
#include "grundy/partizan/cooling.hpp"
#include "grundy/partizan/print.hpp"
#include "grundy/partizan/scanner.hpp"
#include "grundy/partizan/short_game.hpp"

namespace grundy {

/// The games that names in an expression stand for.
using GameVariables = std::map<std::string, ShortGame, std::less<>>;

namespace detail {

class NotationParser {
public:
    NotationParser(GameStore& store, NotationScanner& in, const GameVariables& variables)
        : store_(store), in_(in), variables_(variables) {}

    static bool is_function(std::string_view name) {
        return std::ranges::count(functions, name) > 0;
    }

    /// Reads as much as forms a sum.
    ShortGame sum() {
        ShortGame total = term();
        while (true) {
            if (in_.take("+-")) {
                total = total + after_plus_minus();
            } else if (in_.take("+")) {
                total = total + term();
            } else if (in_.take("-")) {
                total = total - term();
            } else {
                return total;
            }
        }
    }

    void expect_end() {
        if (!in_.at_end()) in_.fail("unexpected text after the expression");
    }

private:
    using Games = std::vector<ShortGame>;

    static constexpr std::array<std::string_view, 9> functions{
        "Tiny",        "Miny",      "cool",       "heat",         "mean",
        "temperature", "left_stop", "right_stop", "atomic_weight"};

    /// A list of options inside braces, and the bar after it: of length 0 after the last list.
    struct Stretch {
        Games options;
        std::size_t bar;
        std::size_t bar_offset;
    };

    void open_bracket() {
        if (++nesting_ <= max_nesting) return;
        throw NotationError("nested too deeply: the limit is " + std::to_string(max_nesting),
                            in_.offset() - 1);
    }
    void close_bracket(std::string_view bracket) {
        in_.expect(bracket);
        --nesting_;
    }

    ShortGame term() {
        bool negated = false;
        while (true) {
            // A switch is its own negative.
            if (in_.take("+-")) return after_plus_minus();
            if (in_.take("+")) continue;
            if (!in_.take("-")) break;
            in_.skip_space();
            if (in_.at_digit()) return negated ? -literal(true) : literal(true);
            negated = !negated;
        }
        const ShortGame game = operand();
        return negated ? -game : game;
    }

    ShortGame operand() {
        if (in_.take("{")) {
            const std::vector<Stretch> inside = stretches();
            if (inside.size() == 1) throw NotationError("expected '|'", inside[0].bar_offset);
            return split_at_bars(inside)[0];
        }
        if (in_.take("(")) {
            open_bracket();
            const ShortGame game = sum();
            close_bracket(")");
            return game;
        }
        const std::string_view name = in_.peek_name();
        if (name.empty()) return literal(false);
        return is_function(name) ? call(name) : variable(name);
    }

    ShortGame after_plus_minus() {
        Games left;
        if (in_.take("{")) {
            left = split_at_bars(stretches());
        } else if (in_.peek() == '+' || in_.peek() == '-') {
            open_bracket();
            left.push_back(term());
            --nesting_;
        } else {
            left.push_back(operand());
        }
        Games right;
        for (const ShortGame option : left) right.push_back(-option);
        return store_.game(left, right);
    }

    /// Reads from after an opening brace to after its partner.
    std::vector<Stretch> stretches() {
        open_bracket();
        std::vector<Stretch> found;
        while (found.empty() || found.back().bar > 0) {
            Games options;
            if (!in_.at_end() && in_.peek() != '|' && in_.peek() != '}') {
                options.push_back(sum());
                while (in_.take(",")) options.push_back(sum());
            }
            const std::size_t offset = in_.skip_space();
            found.push_back({std::move(options), in_.take_run('|'), offset});
        }
        close_bracket("}");
        return found;
    }

    /// The list itself if there is one, else the one game that the bars make of the lists.
    Games split_at_bars(std::span<const Stretch> inside) {
        if (inside.size() == 1) return inside[0].options;
        const FormTable::Descent descent(store_.forms());
        const auto barred = inside.first(inside.size() - 1);
        const auto longest = std::ranges::max_element(barred, {}, &Stretch::bar);
        const auto rival =
            std::ranges::find(longest + 1, barred.end(), longest->bar, &Stretch::bar);
        if (rival != barred.end()) {
            throw NotationError("two bars of the same length: lengthen one, or add braces",
                                rival->bar_offset);
        }
        const auto lefts = static_cast<std::size_t>(longest - barred.begin()) + 1;
        const Games left = split_at_bars(inside.first(lefts));
        return {store_.game(left, split_at_bars(inside.subspan(lefts)))};
    }

    ShortGame variable(std::string_view name) {
        const auto found = variables_.find(name);
        if (found == variables_.end()) in_.fail("unknown name '" + std::string(name) + "'");
        in_.take(name);
        return found->second;
    }

    ShortGame call(std::string_view name) {
        in_.take(name);
        in_.expect("(");
        open_bracket();
        std::size_t offset = in_.skip_space();
        const ShortGame game = sum();
        ShortGame last = game;
        if (name == "cool" || name == "heat") {
            in_.expect(",");
            offset = in_.skip_space();
            last = sum();
        }
        close_bracket(")");
        return apply(name, game, last, offset);
    }

    /// `last` is the last argument, and `offset` is where it starts.
    ShortGame apply(std::string_view name, ShortGame game, ShortGame last, std::size_t offset) {
        const ShortGame zero = store_.number(0);
        if (name == "Tiny" || name == "Miny") {
            const ShortGame tiny = store_.game({zero}, {store_.game({zero}, {-game})});
            return name == "Tiny" ? tiny : -tiny;
        }
        if (name == "cool") {
            if (!last.is_number() || last < zero) {
                throw NotationError("cooling needs a number that is at least 0", offset);
            }
            return cool(game, last.stop(Player::left));
        }
        if (name == "heat") return heat(game, last);
        if (name == "mean") return store_.number(mean(game));
        if (name == "temperature") return store_.number(temperature(game));
        if (name == "left_stop") return store_.number(game.stop(Player::left));
        if (name == "right_stop") return store_.number(game.stop(Player::right));
        if (const auto weight = atomic_weight(game)) return *weight;
        throw NotationError("only an all-small game has an atomic weight", offset);
    }

    ShortGame literal(bool negative) {
        const std::size_t begin = in_.offset();
        const Dyadic size = in_.at_digit() ? number() : Dyadic();
        ShortGame game = store_.number(negative ? -size : size);
        const std::string_view name = in_.peek_name();
        if (name == "Tiny" || name == "Miny") return game + call(name);
        if (name.empty() && (in_.peek() == '^' || in_.peek() == 'v')) game = game + ups();
        if (in_.take_joined("*")) {
            game = game + store_.star(in_.at_digit() ? static_cast<Nimber>(count()) : 1);
        }
        if (in_.offset() == begin) in_.fail("expected a game");
        return game;
    }

    Dyadic number() {
        const std::size_t begin = in_.offset();
        FixedPoint numerator = in_.take_integer(fixed_limit, "2^62");
        DoubleWord denominator = 1;
        if (in_.peek() == '.') in_.fail("write a fraction, such as 1/2, in place of a decimal");
        if (in_.take_joined("/")) {
            denominator = static_cast<DoubleWord>(in_.take_integer(fixed_limit, "2^62"));
            if (denominator == 0) throw NotationError("division by zero", in_.offset() - 1);
        }
        const int exponent = trailing_zeros(denominator);
        const auto odd = static_cast<FixedPoint>(denominator >> exponent);
        if (numerator % odd != 0) {
            throw NotationError("the denominator must be a power of two", begin);
        }
        numerator /= odd;
        try {
            return Dyadic::fraction(numerator, exponent);
        } catch (const ValueTooLarge& error) {
            throw NotationError(error.what(), begin);
        }
    }

    std::int64_t count() {
        return static_cast<std::int64_t>(in_.take_integer(NumberUpStar::limit, "2^60"));
    }

    ShortGame ups() {
        const bool down = in_.peek() == 'v';
        const auto run = static_cast<std::int64_t>(in_.take_run(in_.peek()));
        std::optional<ShortGame> game = run == 1 ? powers() : std::nullopt;
        if (!game) game = store_.up(run == 1 && in_.at_digit() ? count() : run);
        return down ? -*game : *game;
    }

    /// Reads <n> or [n] after an up, if one follows: "^<2" is the start of a comparison.
    std::optional<ShortGame> powers() {
        const std::size_t begin = in_.offset();
        const bool single = in_.take_joined("<");
        if (!single && !in_.take_joined("[")) return std::nullopt;
        while (in_.at_digit()) in_.move_to(in_.offset() + 1);
        if (single && in_.peek() != '>') {
            in_.move_to(begin);
            return std::nullopt;
        }
        in_.move_to(begin + 1);
        const FixedPoint power = in_.take_integer(max_up_power + 1, std::to_string(max_up_power));
        if (power == 0) throw NotationError("powers of up start at 1", begin + 1);
        in_.expect(single ? ">" : "]");
        // ^[n] = {^[n-1] | *}, and ^<n> = {0 | * - ^[n-1]}.
        const ShortGame star = store_.star();
        ShortGame lower = store_.number(0);
        for (int n = 1; n < power; ++n) lower = store_.game({lower}, {star});
        return single ? store_.game({store_.number(0)}, {star - lower})
                      : store_.game({lower}, {star});
    }

    GameStore& store_;
    NotationScanner& in_;
    const GameVariables& variables_;
    int nesting_ = 0;
};

}  // namespace detail

/// The value of an expression such as "{2|0} + ^* - cool(+-3, 1)". Throws NotationError if it is
/// malformed, has trailing text, or nests more than 500 brackets.
inline ShortGame parse_game(GameStore& store, std::string_view text,
                            const GameVariables& variables = {}) {
    detail::NotationScanner in(text);
    detail::NotationParser parser(store, in, variables);
    const ShortGame game = parser.sum();
    parser.expect_end();
    return game;
}

}  // namespace grundy
