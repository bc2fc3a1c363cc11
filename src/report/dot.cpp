#include "report/dot.hpp"

#include <fmt/core.h>

#include "report/escape.hpp"
#include "report/solution.hpp"

namespace grundy::app {

std::string graph_dot(const Match& match, const Atlas& atlas) {
    std::string text = "digraph game {\n    node [shape=box];\n    edge [color=gray60];\n";
    for (std::size_t i = 0; i < atlas.places().size(); ++i) {
        const auto& [situation, rating, roads] = atlas.places()[i];
        std::string label = describe_situation(match, situation) + "\n";
        if (atlas.is_sided()) label += fmt::format("{} to move: ", player_name(situation.mover));
        label += match.scoring ? "score " + to_python(rating.score)
                               : std::string(to_string(rating.outcome));
        if (rating.grundy) label += fmt::format(", value {}", *rating.grundy);
        const bool lost = rating.outcome == Outcome::loss && !match.scoring;
        text += fmt::format("    p{} [label={}{}];\n", i, escape_dot(label),
                            lost ? ", peripheries=2, style=filled, fillcolor=gray90" : "");
        for (const Atlas::Road& road : roads) {
            const bool marked = match.scoring ? road.best : road.outcome == Outcome::win;
            text += fmt::format("    p{} -> p{} [label={}{}];\n", i, road.targets[0],
                                escape_dot(describe_choice(road.play.move)),
                                marked ? R"(, style=bold, penwidth=3, color="#0072b2")" : "");
        }
    }
    return text + "}\n";
}

}  // namespace grundy::app
