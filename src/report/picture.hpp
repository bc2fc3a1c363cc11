// A table as a picture, with axes and a legend.
#pragma once

#include <array>
#include <string>

#include "report/canvas.hpp"
#include "report/chart.hpp"

namespace grundy::app {

// Losses are nearly black and all else is light, so that they stand out without colour. The ramp
// falls steadily in lightness, and the accents are Okabe and Ito's for colour-blind readers.
inline constexpr Colour loss_colour = 0x111111;
inline constexpr Colour draw_colour = 0xe69f00;
inline constexpr Colour win_colour = 0xcfe6f5;
inline constexpr std::array<Colour, 4> value_ramp{0xfdf6cf, 0xbfe3c4, 0x7cc4dc, 0x5b8fd6};

enum class PictureFormat : std::uint8_t { png, svg };

/// A single row of numbers is plotted, with the rare values of a game that splits marked. Anything
/// else is a map of cells.
std::string draw_picture(const Chart& chart, bool splits, PictureFormat format);

}  // namespace grundy::app
