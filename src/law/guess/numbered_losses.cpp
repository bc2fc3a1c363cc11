// The i-th loss of a line is `first + slope * i + factor * (i // divisor) + ...`. These numbers are
// measured on each line from the gaps between its losses, and then fitted as terms.
#include <algorithm>

#include "law/guess/learners.hpp"
#include "law/guess/lines.hpp"
#include "law/guess/shapes.hpp"
#include "term/sequences.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t min_losses_of_a_line = 8;
constexpr std::size_t max_quotients = 3;
constexpr std::size_t min_lines_for_a_term = 4;
constexpr std::int64_t max_size_of_unnamed_divisor = 3;
constexpr int cost_of_numbered_losses = 30;

struct NumberedLine {
    Point others;
    Column losses;
    /// The first loss, the slope, and then each factor and its divisor, by rising divisor.
    Column numbers;
};

/// A gap is the slope, and the factor of each divisor of its index. It stops past `max_quotients`.
Column measured_numbers(const Column& losses) {
    Column numbers{losses[0], losses[1] - losses[0]};
    for (std::int64_t i = 2; i < std::ssize(losses) && numbers.size() <= 2 + 2 * max_quotients;
         ++i) {
        std::int64_t rest = losses[i] - losses[i - 1] - numbers[1];
        for (std::size_t j = 2; j < numbers.size(); j += 2) {
            if (i % numbers[j + 1] == 0) rest -= numbers[j];
        }
        if (rest != 0) numbers.insert(numbers.end(), {rest, i});
    }
    return numbers;
}

std::vector<NumberedLine> numbered_lines(const Evidence& evidence, std::size_t axis) {
    std::vector<NumberedLine> lines;
    for (const Line& line : lines_along(evidence, axis, Level::test)) {
        Column losses;
        for (std::int64_t i = 0; i < std::ssize(line.values); ++i) {
            if (line.values[i] == 0) losses.push_back(line.first + i);
        }
        if (losses.size() < min_losses_of_a_line) continue;
        lines.push_back({line.others, losses, measured_numbers(losses)});
    }
    return lines;
}

std::optional<Term> fitted_term(const std::vector<std::string>& names, const Rows& rows,
                                std::int64_t max_terms) {
    if (rows.size() < min_lines_for_a_term) return std::nullopt;
    std::vector<Span> spans;
    spans.reserve(names.size());
    for (const std::string& name : names) spans.push_back({name});
    const auto rows_of = [&](Level level) { return level == Level::fit ? rows : Rows(); };
    Evidence evidence(ClaimKind::score, spans, {}, {rows_of, [] { return true; }});
    const std::optional<Formula> formula =
        one_term(evidence, features_of(names), Grammar::arithmetic(), max_terms);
    return formula ? formula->term() : std::nullopt;
}

/// A last factor that has no divisor is left out.
Term loss_at(const Term& index, const Terms& numbers) {
    Term loss = numbers[1] * index;
    for (std::size_t j = 2; j + 1 < numbers.size(); j += 2) {
        loss = loss + numbers[j] * (index / numbers[j + 1]);
    }
    return loss + numbers[0];
}

/// On each line, the first index at which the other quotients do not account for the loss.
Rows last_divisors(const std::vector<std::string>& others, const std::vector<NumberedLine>& lines,
                   const Terms& numbers) {
    std::vector<std::string> names = others;
    names.push_back(unused_name("index", others));
    const Term expected = loss_at(var(names.back()), numbers);
    Rows divisors;
    for (const NumberedLine& line : lines) {
        Rows losses;
        for (std::int64_t i = 0; i < std::ssize(line.losses); ++i) {
            losses.add(as_case(line.others), line.losses[i]);
            losses.points.back().emplace_back(i);
        }
        const Table table(names, std::move(losses));
        const auto differs = std::ranges::mismatch(line.losses, table.partial_column(expected)).in1;
        if (differs == line.losses.end()) continue;
        divisors.add(as_case(line.others), differs - line.losses.begin());
    }
    return divisors;
}

/// Finds the last loss up to `name` by bisection.
Formula is_no_loss(const std::vector<std::string>& names, std::size_t axis, Terms numbers) {
    const Term name = var(names[axis]);
    const Term index = var(unused_name("index", names));
    const Term bit = var(unused_name("bit", names));
    Function nth_loss{unused_name("nth_loss", names), names, {}};
    if (numbers.back().size() > max_size_of_unnamed_divisor) {
        const Term run = var(unused_name("run", names));
        nth_loss.body.push_back(assign(run, std::exchange(numbers.back(), run)));
    }
    nth_loss.body.push_back(return_(loss_at(index, numbers)));
    nth_loss.arguments[axis] = index.name();
    const auto call_at = [&](const Term& place) {
        Terms arguments;
        arguments.reserve(names.size());
        for (const std::string& each : names) arguments.push_back(var(each));
        arguments[axis] = place;
        return call_of(nth_loss.name, std::move(arguments));
    };
    const Term bits = make_term(Op::range, {make_term(Op::bit_length, {name}), -1, -1});
    const Term step = Term(1) << bit;
    return {
        {assign(index, 0),
         for_(bit, bits, {if_then(call_at(index + step) <= name, {update(index, Op::add, step)})}),
         return_(ne(call_at(index), name))},
        cost_of_numbered_losses,
        {nth_loss}};
}

}  // namespace

std::optional<Formula> numbered_losses(Evidence& evidence, std::size_t axis) {
    const std::vector<NumberedLine> lines = numbered_lines(evidence, axis);
    std::size_t count = 0;
    for (const NumberedLine& line : lines) count = std::max(count, line.numbers.size());
    if (count <= 2 || count > 2 + 2 * max_quotients) return std::nullopt;
    evidence.learn_from(Level::test);
    const std::vector<std::string> others = without(evidence.names(), axis);
    // Where two divisors are equal, or one is 1, a line shows fewer numbers, and is left out. The
    // last divisor is the most involved, so it is measured anew on every line.
    Terms numbers;
    while (numbers.size() + 1 < count) {
        Rows rows;
        for (const NumberedLine& line : lines) {
            if (line.numbers.size() != count) continue;
            rows.add(as_case(line.others), line.numbers[numbers.size()]);
        }
        const std::optional<Term> number = fitted_term(others, rows, 3'000);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    const auto divisor = fitted_term(others, last_divisors(others, lines, numbers), 300'000);
    if (!divisor) return std::nullopt;
    numbers.push_back(*divisor);
    Formula formula = is_no_loss(evidence.names(), axis, numbers);
    if (!evidence.survives(formula)) return std::nullopt;
    return formula;
}

}  // namespace grundy::app::guess
