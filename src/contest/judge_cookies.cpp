#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "contest/judge_column.hpp"
#include "contest/judge_readers.hpp"
#include "grundy/problems/cookies.hpp"

namespace grundy::app {
namespace {

using CookieTree = problems::cookies::Tree<JudgeColumn>;
using VertexLine = std::pair<std::size_t, std::size_t>;
using VertexLines = std::vector<VertexLine>;

/// Notes in `later_parents` each vertex that does not come after its parent.
CookieTree read_cookie_tree(JudgeScanner& input, std::int64_t n, VertexLines& later_parents) {
    static constexpr JudgeField count{"x", "vertex"};
    static constexpr JudgeField cost{"t", "vertex"};
    static constexpr JudgeField length{"l", "vertex"};
    const JudgeField parent{"p", "vertex", 1, n};

    CookieTree tree{JudgeColumn(n), JudgeColumn(n), JudgeColumn(n), JudgeColumn(n)};
    for (std::int64_t v = 0; v < n; ++v) tree.count.push_back(input.integer(count, v));
    std::int64_t free = 0;
    for (std::int64_t v = 0; v < n; ++v) {
        const std::int64_t each = input.integer(cost, v);
        if (each == 0 && __builtin_add_overflow(free, tree.count[tree.cost.size()], &free)) {
            input.fail("expected at most 2^63 - 1 cookies with t = 0, but found more");
        }
        tree.cost.push_back(each);
    }
    tree.parent.push_back(0);
    tree.length.push_back(0);
    for (std::int64_t v = 1; v < n; ++v) {
        const std::int64_t above = input.integer(parent, v) - 1;
        if (above >= v) later_parents.emplace_back(v, input.line());
        tree.parent.push_back(above);
        tree.length.push_back(input.integer(length, v));
    }
    return tree;
}

problems::cookies::Solution solve_cookie_tree(const CookieTree& tree, std::int64_t time,
                                              const VertexLines& later_parents) {
    try {
        return problems::cookies::solve(tree, time);
    } catch (const problems::cookies::Cycle& cycle) {
        // The least vertex of a cycle cannot have an earlier parent, so its line was kept.
        const auto found = std::ranges::find(later_parents, cycle.vertex(), &VertexLine::first);
        throw BadInput(fmt::format("line {}: expected a tree, but vertex {} is its own ancestor",
                                   found->second, cycle.vertex() + 1));
    }
}

std::string cookie_path_text(const std::vector<std::size_t>& path) {
    constexpr std::size_t shown_at_each_end = 10;
    std::string text = "1";
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (i < shown_at_each_end || i + shown_at_each_end >= path.size()) {
            text += fmt::format(" -> {}", path[i] + 1);
        } else if (i == shown_at_each_end) {
            text += fmt::format(" -> ({} more)", path.size() - 2 * shown_at_each_end);
        }
    }
    return text;
}

std::string cookies_reason(const CookieTree& tree, std::int64_t time,
                           const problems::cookies::Solution& solution) {
    const std::vector<std::size_t>& path = solution.path;
    std::int64_t walk = 0;
    for (const std::size_t v : path) walk += 2 * tree.length[v];
    return fmt::format(
        "  Below the root Vasya always cuts off the best child. Mitya's path: {}\n"
        "  Walking there and back takes {}, which leaves {} to eat {}, quickest first.\n"
        "  First move: {}.\n",
        cookie_path_text(path), walk, time - walk, solution.eaten,
        path.size() == 1 ? "stop at the root" : fmt::format("go to vertex {}", path[1] + 1));
}

}  // namespace

std::string judge_cookies(JudgeScanner& input, bool explain) {
    const std::int64_t n = input.integer(
        {"n (the number of vertices)", "", 1, std::numeric_limits<std::uint32_t>::max()});
    const std::int64_t time = input.integer({"T (the time)"});
    VertexLines later_parents;
    const CookieTree tree = read_cookie_tree(input, n, later_parents);
    input.finish(fmt::format("n - 1 = {} edges", n - 1));

    const auto solution = solve_cookie_tree(tree, time, later_parents);
    return fmt::format("{}\n{}", solution.eaten,
                       explain ? cookies_reason(tree, time, solution) : "");
}

}  // namespace grundy::app
