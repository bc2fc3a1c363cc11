// Writes games in the notation of Aaron Siegel's CGSuite. parse.hpp reads them back.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "grundy/partizan/short_game.hpp"
#include "grundy/partizan/thermograph.hpp"

namespace grundy {
namespace detail {

/// The most brackets that may be open at once, in reading and so in writing.
inline constexpr int max_nesting = 500;
/// The greatest n in ^<n> and ^[n].
inline constexpr int max_up_power = 1000;

class FormPrinter {
public:
    /// Forms share their positions but text cannot, so it may be exponentially longer.
    static constexpr std::size_t max_characters = std::size_t{1} << 28;

    explicit FormPrinter(FormAlgebra& forms) : forms_(forms), thermography_(forms) {}

    std::string print(FormId g) { return text(g).letters; }

private:
    struct Text {
        std::string letters;
        int nesting = 0;
        int bar = 0;         // the length of its own bar, if it is written {...|...}
        bool whole = false;  // whether it may follow +- without parentheses
    };

    /// x + *star plus, or minus, a power of up or a sum of the first powers.
    struct Powers {
        Dyadic x;
        int power;
        Nimber star;
    };

    const Text& text(FormId g) {
        if (const auto known = texts_.find(g); known != texts_.end()) return known->second;
        const FormTable::Descent descent(forms_);
        // Options first, so that the recursion passes through no large stack frame.
        if (!forms_.is_compact(g) && !abbreviate_powers(g)) {
            for (const Player player : {Player::left, Player::right}) {
                for (const FormId option : forms_.options(g, player)) text(option);
            }
        }
        return keep(g);
    }

    [[gnu::noinline]] const Text& keep(FormId g) {
        Text found = compose(g);
        if (found.nesting > max_nesting) {
            throw ValueTooLarge("the game is too deep to write: the limit is " +
                                std::to_string(max_nesting) + " nested brackets");
        }
        return texts_.emplace(g, std::move(found)).first->second;
    }

    Text compose(FormId g) {
        if (forms_.is_compact(g)) {
            const NumberUpStar game = forms_.compact(g);
            const auto count = static_cast<std::size_t>(std::abs(game.ups));
            const char arrow = game.ups > 0 ? '^' : 'v';
            return join(game.number,
                        count <= 2 ? std::string(count, arrow) : arrow + std::to_string(count),
                        game.star);
        }
        if (auto found = abbreviate_powers(g)) return *found;
        if (is_switch(g)) return as_switch(g);
        for (const Player player : {Player::left, Player::right}) {
            if (auto found = as_tiny(g, player)) return *found;
        }
        return with_bars(g);
    }

    static Text join(Dyadic x, const std::string& middle, Nimber star) {
        const bool number = x != 0 || (middle.empty() && star == 0);
        Text found{number ? to_string(x) : std::string()};
        found.letters += middle;
        if (star > 0) found.letters += '*';
        if (star > 1) found.letters += std::to_string(star);
        found.whole = (number ? 1 : 0) + (middle.empty() ? 0 : 1) + (star > 0 ? 1 : 0) == 1;
        return found;
    }

    [[gnu::noinline]] std::optional<Text> abbreviate_powers(FormId g) {
        for (const Player player : {Player::left, Player::right}) {
            const std::string arrow = player == Player::left ? "^" : "v";
            if (const auto sum = as_power_sum(g, player)) {
                return join(sum->x, arrow + '[' + std::to_string(sum->power) + ']', sum->star);
            }
            if (const auto one = as_power(g, player)) {
                return join(one->x, arrow + '<' + std::to_string(one->power) + '>', one->star);
            }
        }
        return std::nullopt;
    }

    // For Left, leaving out x:   ^[n]* = {0, ^[n-1]* | 0},   ^[n]*m = {^[n-1]*m | *(m xor 1)}.
    std::optional<Powers> as_power_sum(FormId g, Player player) {
        if (forms_.is_compact(g)) return as_single_up(g, player);
        const FormId reply = only_option(g, opponent(player));
        if (reply == no_form || !forms_.is_compact(reply)) return std::nullopt;
        const NumberUpStar base = forms_.compact(reply);
        int power = 1;
        for (; !forms_.is_compact(g); ++power) {
            const FormSpan own = forms_.options(g, player);
            if (power == max_up_power || only_option(g, opponent(player)) != reply ||
                own.size() != (base.star == 0 ? 2U : 1U) ||
                std::ranges::count(own, reply) != (base.star == 0 ? 1 : 0)) {
                return std::nullopt;
            }
            g = own.front() == reply ? own.back() : own.front();
        }
        const auto last = as_single_up(g, player);
        if (!last || base != NumberUpStar{last->x, 0, last->star ^ 1U}) return std::nullopt;
        return Powers{last->x, power, last->star};
    }

    std::optional<Powers> as_single_up(FormId g, Player player) const {
        const NumberUpStar game = forms_.compact(g);
        if (game.ups != (player == Player::left ? 1 : -1)) return std::nullopt;
        return Powers{game.number, 1, game.star};
    }

    // For Left, leaving out x:   ^<n>*m = {0, *, ..., *m | v[n-1]*(m xor 1)}.
    std::optional<Powers> as_power(FormId g, Player player) {
        const FormId reply = only_option(g, opponent(player));
        if (reply == no_form) return std::nullopt;
        const auto sum = as_power_sum(reply, opponent(player));
        if (!sum || sum->power == max_up_power) return std::nullopt;
        const Nimber star = sum->star ^ 1U;
        const FormSpan own = forms_.options(g, player);
        const auto fits = [&](FormId option) {
            if (!forms_.is_compact(option)) return false;
            const NumberUpStar game = forms_.compact(option);
            return game.number == sum->x && game.ups == 0 && game.star <= star;
        };
        if (own.size() != star + 1 || !std::ranges::all_of(own, fits)) return std::nullopt;
        return Powers{sum->x, sum->power + 1, star};
    }

    bool is_switch(FormId g) {
        return forms_.left_section(g) == -forms_.right_section(g) && forms_.negate(g) == g;
    }

    Text as_switch(FormId g) {
        const FormId only = only_option(g, Player::left);
        Text found{"+-"};
        if (only != no_form && text(only).whole) {
            append(found, text(only), false);
            return found;
        }
        found.letters += only == no_form ? '{' : '(';
        append_list(found, forms_.options(g, Player::left));
        found.letters += only == no_form ? '}' : ')';
        ++found.nesting;
        return found;
    }

    // x + Tiny(G) = {x || x | x - G}, and x + Miny(G) = {x + G | x || x}.
    std::optional<Text> as_tiny(FormId g, Player player) {
        const FormId number = only_option(g, player);
        const FormId reply = only_option(g, opponent(player));
        if (number == no_form || reply == no_form || !forms_.is_number(number) ||
            forms_.is_compact(reply) || only_option(reply, player) != number) {
            return std::nullopt;
        }
        const FormId threat = only_option(reply, opponent(player));
        if (threat == no_form) return std::nullopt;
        const Dyadic x = forms_.compact(number).number;
        const Dyadic mean = thermography_.mean(threat);
        if (player == Player::left ? mean >= x : mean <= x) return std::nullopt;
        const FormId gain = forms_.add(threat, forms_.negate(number));
        Text found = join(x, player == Player::left ? "Tiny(" : "Miny(", 0);
        append(found, text(player == Player::left ? forms_.negate(gain) : gain), false);
        found.letters += ')';
        ++found.nesting;
        return found;
    }

    Text with_bars(FormId g) {
        Text found{"{", 0,
                   1 + std::max(exposed_bar(g, Player::left), exposed_bar(g, Player::right)), true};
        for (const Player player : {Player::left, Player::right}) {
            if (exposed_bar(g, player) > 0) {
                append(found, text(only_option(g, player)), true);
            } else {
                append_list(found, forms_.options(g, player));
            }
            if (player == Player::left)
                found.letters.append(static_cast<std::size_t>(found.bar), '|');
        }
        found.letters += '}';
        ++found.nesting;
        return found;
    }

    /// The bar of the player's only option if that drops its braces, else 0.
    int exposed_bar(FormId g, Player player) {
        const FormId only = only_option(g, player);
        return only != no_form && text(only).bar < 4 ? text(only).bar : 0;
    }

    /// Simplest first; the order does not depend on ids.
    void append_list(Text& into, FormSpan options) {
        const auto rank = [&](FormId g) {
            return std::tuple<bool, std::uint64_t, const std::string&>(
                !forms_.is_compact(g), forms_.birthday(g), text(g).letters);
        };
        std::vector<FormId> sorted(options.begin(), options.end());
        std::ranges::sort(sorted, [&](FormId g, FormId h) { return rank(g) < rank(h); });
        for (const FormId option : sorted) {
            if (option != sorted.front()) into.letters += ',';
            append(into, text(option), false);
        }
    }

    void append(Text& into, const Text& part, bool drop_braces) {
        characters_ += part.letters.size();
        if (characters_ > max_characters) throw ValueTooLarge("the game is too long to write");
        forms_.budget().reserve(characters_);
        const std::size_t skip = drop_braces ? 1 : 0;
        into.letters.append(part.letters, skip, part.letters.size() - 2 * skip);
        into.nesting = std::max(into.nesting, part.nesting - (drop_braces ? 1 : 0));
    }

    FormId only_option(FormId g, Player player) {
        const FormSpan options = forms_.options(g, player);
        return options.size() == 1 ? options[0] : no_form;
    }

    FormAlgebra& forms_;
    Thermography thermography_;
    std::unordered_map<FormId, Text> texts_;
    std::size_t characters_ = 0;
};

}  // namespace detail

/// The canonical form as text, such as "3/4^*" or "{2||1|0}". Throws ValueTooLarge if it would
/// nest more than 500 brackets, or if the texts of its positions together pass 2^28 characters.
inline std::string to_string(ShortGame game) {
    return detail::FormPrinter(game.forms()).print(game.id());
}

}  // namespace grundy
