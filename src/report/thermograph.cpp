#include "report/thermograph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace grundy::app {
namespace {

class ThermographPicture {
public:
    explicit ThermographPicture(const ValueSummary& summary)
        : summary_(summary), walls_(summary.thermograph.value()), top_(walls_.left.back()) {
        // One scale for both axes keeps the walls at their true 45 degrees.
        const double wide = offset(summary.left_stop) - offset(summary.right_stop);
        const double tall = top_.temperature.approximate();
        scale_ = wide > 0 ? std::min(420 / wide, 250 / tall) : 1;
        middle_ = (offset(summary.left_stop) + offset(summary.right_stop)) / 2;
    }

    std::string draw() {
        const std::string title = heading();
        svg_ = fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 480" width="640" )"
            R"(height="480" role="img" font-family="sans-serif" font-size="13">)"
            "\n<title>{}</title>\n"
            R"(<rect width="640" height="480" fill="white"/>)"
            "\n",
            title);
        label(320, 28, "middle", title, R"( font-size="16" font-weight="bold")");
        label(320, 50, "middle",
              fmt::format("mean {}, temperature {}", to_string(summary_.mean),
                          to_string(summary_.temperature)));
        draw_axes();
        draw_walls();
        return svg_ + "</svg>\n";
    }

private:
    static constexpr double axis_x = 90;
    static constexpr double axis_y = 410;
    static constexpr double ceiling = 90;
    // Blue and vermilion from Okabe and Ito's palette, which is safe for colour-blind readers.
    static constexpr const char* left_colour = "#0072B2";
    static constexpr const char* right_colour = "#D55E00";

    /// From the mean, subtracted exactly: a double could not tell large values apart.
    [[nodiscard]] double offset(Dyadic value) const {
        return std::ldexp(static_cast<double>(value.fixed() - top_.value.fixed()), -64);
    }
    [[nodiscard]] double x(Dyadic value) const { return 350 - (offset(value) - middle_) * scale_; }
    [[nodiscard]] double y(Dyadic t) const { return axis_y - t.approximate() * scale_; }

    [[nodiscard]] std::string heading() const {
        if (!summary_.canonical) return "Thermograph";
        std::string text = "Thermograph of ";
        for (const char letter : summary_.canonical->substr(0, 48)) {
            text += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string(1, letter);
        }
        return summary_.canonical->size() > 48 ? text + "..." : text;
    }

    void label(double x, double y, const char* anchor, const std::string& text,
               const std::string& style = "") {
        svg_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\"{}>{}</text>\n", x,
                            y, anchor, style, text);
    }

    void path(const std::string& steps, const char* colour, double width, const char* style = "") {
        svg_ += fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"{}/>\n",
                            steps, colour, width, style);
    }

    /// Claims `room` around `place`, unless an earlier label has some of it.
    static bool claim(std::vector<std::pair<double, double>>& taken, double place, double room) {
        const auto overlaps = [&](const auto& other) {
            return std::abs(other.first - place) < (other.second + room) / 2;
        };
        if (std::ranges::any_of(taken, overlaps)) return false;
        taken.emplace_back(place, room);
        return true;
    }

    void draw_axes() {
        std::vector<Thermograph::Corner> corners{top_, walls_.left.front(), walls_.right.front()};
        corners.insert(corners.end(), walls_.left.begin(), walls_.left.end());
        corners.insert(corners.end(), walls_.right.begin(), walls_.right.end());
        std::vector<std::pair<double, double>> columns;
        std::vector<std::pair<double, double>> rows;
        constexpr const char* dashed = R"( stroke-dasharray="3 4")";
        for (const auto& [t, value] : corners) {
            const std::string text = to_string(value);
            if (claim(columns, x(value), 8.0 * static_cast<double>(text.size() + 1))) {
                path(fmt::format("M{:.1f} {:.1f}V{}", x(value), y(t), axis_y + 5), "#999", 1,
                     dashed);
                label(x(value), axis_y + 20, "middle", text);
            }
            if (claim(rows, y(t), 15)) {
                path(fmt::format("M{} {:.1f}H{:.1f}", axis_x - 5, y(t), x(value)), "#999", 1,
                     dashed);
                label(axis_x - 9, y(t) + 4, "end", to_string(t));
            }
        }
        path(fmt::format("M{} {}V{}H610", axis_x, ceiling, axis_y), "black", 1);
        label(axis_x, ceiling - 10, "middle", "temperature");
        label(350, axis_y + 48, "middle", "value (greater to the left)");
    }

    void draw_walls() {
        for (const bool left : {true, false}) {
            const auto& wall = left ? walls_.left : walls_.right;
            if (wall.size() < 2) continue;
            std::string steps;
            for (const auto& [t, value] : wall) {
                steps += fmt::format("{}{:.1f} {:.1f}", steps.empty() ? 'M' : 'L', x(value), y(t));
            }
            const char* colour = left ? left_colour : right_colour;
            path(steps, colour, 3, R"( stroke-linejoin="round" stroke-linecap="round")");
            label(x(wall.front().value) + (left ? -8 : 10), axis_y - 14, left ? "end" : "start",
                  left ? "Left" : "Right", fmt::format(R"( fill="{}")", colour));
        }
        path(fmt::format("M{:.1f} {:.1f}V{}m-6 10l6 -10l6 10", x(top_.value), y(top_.temperature),
                         ceiling),
             "black", 3, R"( stroke-linejoin="round" stroke-linecap="round")");
    }

    const ValueSummary& summary_;
    const Thermograph& walls_;
    Thermograph::Corner top_;
    double scale_;
    double middle_;
    std::string svg_;
};

}  // namespace

std::string thermograph_svg(const ValueSummary& summary) {
    return ThermographPicture(summary).draw();
}

}  // namespace grundy::app
