#include "engine/dense/loop_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/dense/cpp_terms.hpp"

namespace grundy::app::dense {
namespace {

using Lines = std::vector<std::string>;

/// The ends of the innermost loop, where a whole run of moves is made at once.
constexpr const char* low_name = "#low";
constexpr const char* high_name = "#high";

void add_lines(Lines& lines, const Lines& more) {
    lines.insert(lines.end(), more.begin(), more.end());
}

Lines braced(const std::string& head, const std::vector<Lines>& body, const char* end = "}") {
    Lines lines{head + " {"};
    for (const Lines& stretch : body) {
        for (const std::string& line : stretch) lines.push_back("    " + line);
    }
    lines.emplace_back(end);
    return lines;
}

Term combination(const Vector& coefficients, const Terms& terms) {
    Term total;
    for (std::size_t i = 0; i < terms.size(); ++i) {
        if (coefficients[i] > 0) total = total + coefficients[i] * terms[i];
        if (coefficients[i] < 0) total = total - -coefficients[i] * terms[i];
    }
    return total;
}

/// For each variable, its coefficients over the coordinates.
Order inverse_of(const Order& order) {
    const std::size_t size = order.size();
    Order inverse(size);
    for (std::size_t axis = 1; axis < size; ++axis) {
        for (std::size_t i = 0; i < size; ++i) inverse[i][axis] = order[axis][i];
    }
    const auto replaced =
        static_cast<std::size_t>(std::ranges::find(inverse, Vector{}) - inverse.begin());
    Vector row{1};
    for (std::size_t axis = 1; axis < size; ++axis) {
        for (std::size_t i = 0; i < size; ++i) row[axis] -= order[0][i] * inverse[i][axis];
    }
    for (Int& coefficient : row) coefficient *= order[0].at(replaced);
    inverse[replaced] = row;
    return inverse;
}

class LoopWriter {
public:
    LoopWriter(const FlatGame& game, const Order& order) : game_(game), order_(order) {
        const Order inverse = inverse_of(order);
        for (std::size_t i = 0; i < order.size(); ++i) {
            inward_[game.variables[i]] = inverse[i][order.size() - 1];
            declare_variable(game.variables[i], inverse[i]);
        }
        for (std::size_t i = 0; i < game.parameters.size(); ++i) {
            prologue_.push_back(fmt::format("const Int {} = rules.parameters[{}];",
                                            terms_.declare(game.parameters[i], coordinate_bound),
                                            i));
        }
    }

    std::string source() {
        const Lines visit = visit_body();
        Lines opening{"const Rules& rules = *this;"};
        add_lines(opening, prologue_);
        opening.emplace_back("bool& failed = cell.failed;");
        Lines share;
        for (int i = 0; i < offset_count_; ++i) {
            share.push_back(fmt::format("share_offsets<Loop{}>(*this, cell, here, lanes);", i));
        }
        Lines given;
        for (std::size_t i = 0; i < game_.parameters.size(); ++i) {
            given.push_back(fmt::format("job->parameters[{}]", i));
        }
        const std::vector<Lines> members{
            {fmt::format("Int parameters[{}];", given.size() + 1)},
            braced("INLINE void visit(Cell& cell, const Point& here) const", {opening, visit}),
            braced("INLINE void begin_row(Cell& cell, const Point& here) const", {opening, slabs_}),
            braced("INLINE void share(const Cell& cell, const Point& here, int lanes) const",
                   {share})};
        const std::string entry =
            fmt::format("return sweep(job, Rules{{{{{}}}}}, begin, end);", fmt::join(given, ", "));

        Lines all{
            fmt::format("constexpr int axes = {}, line_count = {};", order_.size(), line_count_),
            fmt::format("constexpr int offset_count = {};", offset_count_),
            "#include \"dense/sweep.hpp\"", "namespace grundy::dense {"};
        add_lines(all, terms_.tables());
        add_lines(all, offset_loops_);
        add_lines(all, braced("struct Rules", members, "};"));
        add_lines(all,
                  braced("extern \"C\" Int grundy_fill(Job* job, Int begin, Int end)", {{entry}}));
        return fmt::format("{}\n}}  // namespace grundy::dense\n", fmt::join(all, "\n"));
    }

private:
    void declare_variable(const std::string& name, const Vector& coefficients) {
        Int weight = 0;
        Lines parts;
        for (std::size_t axis = 0; axis < order_.size(); ++axis) {
            const Int coefficient = coefficients[axis];
            weight += std::abs(coefficient);
            if (coefficient == 0) continue;
            parts.push_back(coefficient == 1 ? fmt::format("here[{}]", axis)
                                             : fmt::format("{} * here[{}]", coefficient, axis));
        }
        prologue_.push_back(fmt::format("const Int {} = {};",
                                        terms_.declare(name, coordinate_bound * weight),
                                        fmt::join(parts, " + ")));
    }

    void declare_loops(const FlatMove& move) {
        for (const Loop& loop : move.scope.loops) {
            const Integer low = terms_.write(loop.low).bound;
            terms_.declare(loop.name, std::max(low, terms_.write(loop.high).bound));
        }
    }

    Lines visit_body() {
        Lines lines;
        for (const FlatMove& fault : game_.faults) {
            declare_loops(fault);
            add_lines(lines, scoped(fault, fault.scope.loops.size(), {"return cell.fail();"}));
        }
        for (int sign = -1; sign <= 1; ++sign) {
            const Term& condition = game_.endings.at(sign + 1);
            if (condition.is_false()) continue;
            lines.push_back(
                fmt::format("if ({}) return cell.end({});", terms_.text(condition), sign));
        }
        for (const FlatMove& move : game_.moves) add_lines(lines, lines_of(move));
        return lines;
    }

    Lines lines_of(const FlatMove& move) {
        declare_loops(move);
        if (const auto steps = steps_of(move)) {
            const Integer bound = terms_.write(var(move.scope.loops.back().name)).bound;
            for (const char* end : {low_name, high_name}) terms_.declare(end, bound);
            return is_line(move) ? line(move, steps->front()) : runs(move, *steps);
        }
        if (keeps_offsets(move, inward_)) {
            add_lines(offset_loops_, offset_loop(move));
            return under(move.scope.guard,
                         {fmt::format("cell.offsets<Loop{}>(rules, here);", offset_count_++)});
        }
        Lines points;
        for (const Terms& part : move.parts) points.push_back(point(part));
        return scoped(move, move.scope.loops.size(),
                      {fmt::format("cell.{}({});", move.again ? "move_again" : "move",
                                   fmt::join(points, ", "))});
    }

    std::string point(const Terms& part) {
        Lines coordinates;
        for (const Vector& row : order_) coordinates.push_back(terms_.text(combination(row, part)));
        return fmt::format("Point{{{{{}}}}}", fmt::join(coordinates, ", "));
    }

    Lines under(const Term& condition, const Lines& body) {
        return condition.is_true() ? body : braced("if (" + terms_.text(condition) + ")", {body});
    }

    /// `body` under the move's guard and its first `count` loops.
    Lines scoped(const FlatMove& move, std::size_t count, Lines body) {
        while (count > 0) {
            const Loop& loop = move.scope.loops[--count];
            const std::string low = terms_.text(loop.low);
            const std::string head = fmt::format(
                "for (Int {0} = {1}, last = {2}; {0} <= last && cell.continues({0}); ++{0})",
                terms_.text(var(loop.name)), low, terms_.text(loop.high));
            body = braced(head, {under(loop.guard, body)});
        }
        return under(move.scope.guard, body);
    }

    /// `function(count, arguments)` in place of the innermost loop, where that is not empty.
    Lines at_once(const FlatMove& move, const std::string& function, const std::string& arguments) {
        const Loop& loop = move.scope.loops.back();
        const std::string low = terms_.text(var(low_name));
        const std::string high = terms_.text(var(high_name));
        const std::string first = terms_.text(loop.low);
        const std::string head = fmt::format("if (const Int {0} = {1}, {2} = {3}; ({0} <= {2}))",
                                             low, first, high, terms_.text(loop.high));
        const std::string call =
            fmt::format("cell.{}({} - {} + 1, {});", function, high, low, arguments);
        return scoped(move, move.scope.loops.size() - 1, braced(head, {{call}}));
    }

    /// The first point of a part, its last and their step, over the innermost loop.
    std::string run(const FlatMove& move, const Terms& part, const Slopes& step, bool forwards) {
        const auto at = [&](const char* end) {
            Terms terms = part;
            for (Term& term : terms) {
                term = substitute(term, {{move.scope.loops.back().name, var(end)}});
            }
            return point(terms);
        };
        Terms stride;
        for (const Int each : step) stride.emplace_back(forwards ? each : -each);
        const Lines points{at(forwards ? low_name : high_name), at(forwards ? high_name : low_name),
                           point(stride)};
        return fmt::format("{}", fmt::join(points, ", "));
    }

    Lines runs(const FlatMove& move, const std::vector<Slopes>& steps) {
        Lines each;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            each.push_back("cell.run(" + run(move, move.parts[i], steps[i], true) + ")");
        }
        return at_once(move, each.size() == 2 ? "splits" : "along",
                       fmt::format("{}", fmt::join(each, ", ")));
    }

    Lines line(const FlatMove& move, const Slopes& step) {
        const Terms& part = move.parts[0];
        const Loop& loop = move.scope.loops[0];
        const int number = line_count_++;
        Slopes by;
        Terms shared{move.scope.guard, loop.low, loop.high};
        for (const Vector& row : order_) {
            by.push_back(std::inner_product(step.begin(), step.end(), row.begin(), Int{0}));
            shared.push_back(combination(row, part));
        }
        const Term inner = shared.back();
        shared.pop_back();

        const auto leading = std::ranges::find_if(by, [](Int change) { return change != 0; });
        const std::string which = fmt::format("<{}, {}>", number, leading - by.begin());
        const std::string arguments = run(move, part, step, *leading > 0);
        Lines alone = at_once(move, "line_of" + which, arguments);
        const auto varies = [&](const Term& term) { return slope(term, inward_) != 0; };
        if (by.back() != 0 || std::ranges::any_of(shared, varies)) return alone;

        // The lines of all the cells of a row lie side by side.
        slabs_.emplace_back("failed = false;");
        add_lines(slabs_, at_once(move, "slab_of" + which, arguments));
        Lines lines{fmt::format("if (cell.has_slab({0})) cell.column({0}, {1});", number,
                                terms_.text(substitute(inner, {{loop.name, 0}})))};
        add_lines(lines, braced("else", {alone}));
        return lines;
    }

    /// What runtime/dense/sweep.hpp calls a Loop.
    Lines offset_loop(const FlatMove& move) {
        const Loop& loop = move.scope.loops[0];
        Lines bits;
        for (const Term& condition : conjuncts(and_(move.scope.guard, loop.guard))) {
            bits.push_back(
                fmt::format("unsigned{{{}}} << {}", terms_.text(condition), bits.size()));
        }
        const auto member = [&](const char* head, const std::string& middle,
                                const std::string& value) {
            Lines lines{"template <class Rules>"};
            add_lines(lines, braced(fmt::format("static INLINE {}(const Rules& rules, const Point& "
                                                "here, {}bool& failed)",
                                                head, middle),
                                    {prologue_, {"return " + value + ";"}}));
            return lines;
        };
        const std::string turn = "Int " + terms_.text(var(loop.name)) + ", ";
        const Lines ends{terms_.text(loop.low), terms_.text(loop.high)};
        const std::vector<Lines> members{
            {fmt::format("static constexpr int number = {};", offset_count_)},
            {fmt::format("static constexpr unsigned always = {};", (Int{1} << bits.size()) - 1)},
            member("Range range", "", fmt::format("{{{}}}", fmt::join(ends, ", "))),
            member("unsigned holds", turn,
                   bits.empty() ? "0" : fmt::format("{}", fmt::join(bits, " | "))),
            member("Point target", turn, point(move.parts[0]))};
        return braced(fmt::format("struct Loop{}", offset_count_), members, "};");
    }

    const FlatGame& game_;
    const Order& order_;
    CppTerms terms_;
    Direction inward_;  ///< along the last axis
    Lines prologue_;
    Lines slabs_;  ///< what is done once for each row
    Lines offset_loops_;
    int line_count_ = 0;
    int offset_count_ = 0;
};

}  // namespace

std::string loop_source(const FlatGame& game, const Order& order) {
    return LoopWriter(game, order).source();
}

}  // namespace grundy::app::dense
