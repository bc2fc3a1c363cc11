// The library that the command makes of a C++ rules file. It is read before the file, so the
// file's macros cannot change it. Each game loads a copy of its own, which one thread uses at a
// time.
#pragma once

#include <exception>

#include "grundy/core/game.hpp"
#include "grundy/rules/detail/binding.hpp"
#include "grundy/rules/detail/optional_members.hpp"

#define GRUNDY_DETAIL_EXPORT                                                                       \
    extern "C" __attribute__((visibility("default"))) std::int64_t grundy_run(                     \
        ::grundy::detail::abi::Host* grundy_host, ::grundy::detail::abi::Task grundy_task,         \
        const ::grundy::detail::abi::Word* grundy_input) {                                         \
        return ::grundy::detail::entry::run<GrundyRules>(*grundy_host, grundy_task, grundy_input); \
    }                                                                                              \
    static_assert(true)

namespace grundy::detail::entry {

using abi::Host;
using abi::Task;
using abi::Word;

inline Host* current_host = nullptr;

/// The features that the rules' text uses: `noted` is instantiated only by such a call of `visit`.
inline unsigned used_features = 0;
template <abi::Feature feature, class Option>
inline const bool noted = (used_features |= feature) != 0;

struct OutputIsFull {};

struct Sink {
    Host& host;

    void operator()(Word word) const {
        if (host.out == host.end && !host.enlarge(&host)) throw OutputIsFull();
        *host.out++ = word;
    }
    [[nodiscard]] std::ptrdiff_t size() const { return host.out - host.begin; }
};

/// The `visit` that the rules call.
template <class Rules>
class Visitor {
public:
    using Game = typename Rules::Game;
    using Position = typename Rules::Position;

    Visitor(const Game& game, Host& host, bool as_made)
        : game_(game), sink_{host}, as_made_(as_made) {}

    void operator()(const Position& position, unsigned line = __builtin_LINE()) const {
        if (as_made_) begin_option(header_at(line) + 1, 0);
        add_part(position);
    }
    template <class Parts>
    void operator()(const SplitOption<Parts>& option, unsigned line = __builtin_LINE()) const {
        add(option, header_at(line), 0);
    }
    template <class Inner>
    void operator()(const AgainOption<Inner>& option, unsigned line = __builtin_LINE()) const {
        add(option, header_at(line), 0);
    }
    template <class Inner>
    void operator()(const GainOption<Inner>& option, unsigned line = __builtin_LINE()) const {
        add(option, header_at(line), 0);
    }

private:
    static Word header_at(unsigned line) {
        return abi::option_header | (line & abi::line_mask) << abi::line_shift;
    }

    void begin_option(Word header, std::int64_t points) const {
        sink_(header);
        sink_(static_cast<Word>(points));
    }

    void add_part(const Position& position) const {
        if constexpr (HasCanonical<Game>) {
            if (!as_made_) return write_counted(game_.canonical(position));
        }
        write_counted(position);
    }

    void write_counted(const Position& position) const {
        const std::ptrdiff_t count_at = sink_.size();
        sink_(0);
        write_position<Rules>(sink_, position);
        sink_.host.begin[count_at] = static_cast<Word>(sink_.size() - count_at - 1);
    }

    void add(const Position& position, Word header, std::int64_t points) const {
        begin_option(header + 1, points);
        add_part(position);
    }
    template <class Parts>
    void add(const SplitOption<Parts>& split, Word header, std::int64_t points) const {
        (void)noted<abi::splits, Parts>;
        const std::ptrdiff_t header_place = sink_.size();
        begin_option(header, points);
        for (const auto& part : split.parts) {
            add_part(part);
            ++sink_.host.begin[header_place];
        }
    }
    template <class Inner>
    void add(const AgainOption<Inner>& again, Word header, std::int64_t points) const {
        (void)noted<abi::extra_turns, Inner>;
        add(again.inner, header | abi::option_again, points);
    }
    template <class Inner>
    void add(const GainOption<Inner>& gain, Word header, std::int64_t points) const {
        (void)noted<abi::gains, Inner>;
        if (__builtin_add_overflow(points, gain.points, &points)) {
            throw std::overflow_error("the points of a move do not fit 64 bits");
        }
        add(gain.inner, header, points);
    }

    const Game& game_;
    Sink sink_;
    bool as_made_;
};

template <class Rules, class Game = typename Rules::Game>
[[gnu::cold]] std::int64_t describe(const Sink& sink) {
    const auto write_members = [&](const auto&... members) {
        sink(static_cast<Word>(abi::Kind::tuple));
        sink(sizeof...(members));
        (fields::write_type<std::remove_cvref_t<decltype(members)>>(sink), ...);
        (fields::write(sink, members), ...);
    };
    fields::write_text(sink, Rules::game_name);
    fields::write_text(sink, Rules::Fields::text);
    const typename Rules::Position position{};
    visit_fields<Rules>(position, write_members);
    fields::write_text(sink, Rules::Parameters::text);
    if constexpr (*Rules::Parameters::text == '\0') {
        write_members();
    } else {
        Rules::Parameters::visit(*Owned(new Game()), write_members);
    }
    return used_features | (PartizanOptions<Game> ? abi::partizan : 0) |
           (HasResult<Game> ? abi::has_result : 0) | (HasScore<Game> ? abi::has_score : 0) |
           (HasCanonical<Game> ? abi::has_canonical : 0) | (HasShow<Game> ? abi::has_show : 0) |
           (HasValid<Game> ? abi::has_valid : 0);
}

template <class Rules, class Game = typename Rules::Game>
std::int64_t ask(const Game& game, const typename Rules::Position& position, Host& host,
                 Task task) {
    const Sink sink{host};
    if (task >= Task::left_options) {
        Visitor<Rules> visit(game, host, task >= Task::left_moves);
        if constexpr (PartizanOptions<Game>) {
            const bool left = task == Task::left_options || task == Task::left_moves;
            game.for_each_option(position, left ? Player::left : Player::right, visit);
        } else {
            game.for_each_option(position, visit);
        }
    } else if (task == Task::result) {
        if constexpr (HasResult<Game>) return static_cast<int>(Result(game.result(position)));
    } else if (task == Task::score) {
        if constexpr (HasScore<Game>) {
            std::int64_t score = 0;
            if (!__builtin_add_overflow(+game.score(position), 0, &score)) return score;
            throw std::overflow_error("a score does not fit 64 bits");
        }
    } else if (task == Task::valid) {
        if constexpr (HasValid<Game>) return game.valid(position);
    } else if (task == Task::show) {
        if constexpr (HasShow<Game>) fields::write(sink, std::string(game.show(position)));
    } else if constexpr (HasCanonical<Game>) {
        write_position<Rules>(sink, game.canonical(position));
    } else {
        write_position<Rules>(sink, position);
    }
    return 0;
}

template <class Rules>
std::int64_t perform(Host& host, Task task, const Word* input) {
    using Game = typename Rules::Game;
    static_assert(check_optional_members<Game>());
    static_assert(std::is_default_constructible_v<Game>,
                  "give each argument of the rules' constructor a default");
    static_assert(std::is_default_constructible_v<typename Rules::Position>,
                  "give Position a constructor without arguments, or no constructor at all");
    struct Bound {
        Owned<Game> game;
        typename Rules::Position position{};  ///< reused, so that its containers keep their memory
    };
    static struct Holder {
        Bound* bound = nullptr;
        ~Holder() { delete bound; }
    } holder;
    const auto refuse_valid_of_fields = []<class... Field>(Field&...) {
        static_assert(
            HasValid<Game> ||
                !requires(const Game& game, Field&... fields) { game.valid(fields...); },
            "write 'bool valid(const Position&) const', or rename the member");
    };
    if (holder.bound != nullptr)
        visit_fields<Rules>(holder.bound->position, refuse_valid_of_fields);
    const Sink sink{host};
    if (task == Task::describe) return describe<Rules>(sink);
    if (task == Task::start) {
        write_position<Rules>(sink, start_position<Rules>({input}));
        return 0;
    }
    if (task == Task::bind) {
        holder.bound = new Bound{Owned<Game>(bound_game<Rules>({input}))};
        Rules::Parameters::visit(*holder.bound->game, [&](const auto&... values) {
            ((sink(1), fields::write(sink, values)), ...);
        });
        const Convention convention = convention_of(*holder.bound->game);
        const int winner = convention.endless ? 1 + static_cast<int>(*convention.endless) : 0;
        return (convention.misere ? 1 : 0) + 2 * winner;
    }
    read_position<Rules>(input, holder.bound->position);
    return ask<Rules>(*holder.bound->game, holder.bound->position, host, task);
}

[[gnu::cold]] inline void report_exception(Host& host, const char* what) {
    const Sink sink{host};
    host.threw = true;
    host.out = host.begin;
    fields::write_text(sink, what);
}

template <class Rules>
std::int64_t run(Host& host, Task task, const Word* input) {
    current_host = &host;
    try {
        return perform<Rules>(host, task, input);
    } catch (const std::exception& error) {
        report_exception(host, error.what());
    } catch (const char* text) {
        report_exception(host, text);
    } catch (...) {
        report_exception(host, "it is not a std::exception");
    }
    return 0;
}

}  // namespace grundy::detail::entry
