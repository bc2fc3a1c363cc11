// A surface to draw on, saved as PNG or as SVG. Coordinates are pixels from the top left.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace grundy::app {

using Colour = std::uint32_t;  ///< 0xRRGGBB

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct Bitmap {
    Bitmap(int columns, int rows, Colour colour)
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, colour) {}

    Colour& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    /// Leaves out what lies outside.
    void fill(Box box, Colour colour);
    [[nodiscard]] std::string png() const;

    int width;
    int height;
    std::vector<Colour> pixels;
};

enum class Anchor : std::uint8_t { start, middle, end };

/// Every character is this wide, and a digit is about as tall as it is wide.
inline constexpr int letter_width = 8;

class Canvas {
public:
    virtual ~Canvas() = default;
    virtual void fill(Box box, Colour colour) = 0;
    /// `y` is the baseline.
    virtual void write(int x, int y, const std::string& text, Anchor anchor) = 0;
    virtual void paste(int x, int y, const Bitmap& bitmap) = 0;
    /// The file's content.
    virtual std::string save() = 0;
};

std::unique_ptr<Canvas> png_canvas(int width, int height);
std::unique_ptr<Canvas> svg_canvas(int width, int height);

/// The colour that is `share` of the way from `a` to `b`.
Colour mixed(Colour a, Colour b, double share);

}  // namespace grundy::app
