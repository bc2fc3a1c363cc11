#include "report/canvas.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "base/base64.hpp"
#include "report/escape.hpp"
#include "report/lettering.hpp"

namespace grundy::app {
namespace {

constexpr Colour paper = 0xffffff;
constexpr Colour ink = 0x222222;

class PngCanvas final : public Canvas {
public:
    PngCanvas(int width, int height) : bitmap_(width, height, paper) {}

    void fill(Box box, Colour colour) override { bitmap_.fill(box, colour); }

    void write(int x, int y, const std::string& text, Anchor anchor) override {
        x -= static_cast<int>(anchor) * static_cast<int>(text.size()) * letter_width / 2;
        for (const char letter : text) {
            draw_letter(bitmap_, x, y, letter, ink);
            x += letter_width;
        }
    }

    void paste(int x, int y, const Bitmap& bitmap) override {
        for (int row = 0; row < bitmap.height; ++row) {
            const auto begin = bitmap.pixels.begin() + std::ptrdiff_t{row} * bitmap.width;
            std::copy_n(begin, bitmap.width, &bitmap_.at(x, y + row));
        }
    }

    std::string save() override { return bitmap_.png(); }

private:
    Bitmap bitmap_;
};

class SvgCanvas final : public Canvas {
public:
    SvgCanvas(int width, int height)
        : text_(fmt::format(
              R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
              R"(viewBox="0 0 {0} {1}" font-family="monospace" font-size="13" fill="#{2:06x}">)"
              "\n",
              width, height, ink)) {
        SvgCanvas::fill({0, 0, width, height}, paper);
    }

    void fill(Box box, Colour colour) override {
        text_ +=
            fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"#{:06x}\"/>\n",
                        box.x, box.y, box.width, box.height, colour);
    }

    void write(int x, int y, const std::string& text, Anchor anchor) override {
        constexpr std::array anchors{"start", "middle", "end"};
        text_ += fmt::format("<text x=\"{}\" y=\"{}\" text-anchor=\"{}\">{}</text>\n", x, y,
                             anchors.at(static_cast<std::size_t>(anchor)), escape_xml(text));
    }

    void paste(int x, int y, const Bitmap& bitmap) override {
        text_ +=
            fmt::format(R"(<image x="{}" y="{}" width="{}" height="{}" )"
                        R"(style="image-rendering:pixelated" href="data:image/png;base64,{}"/>)"
                        "\n",
                        x, y, bitmap.width, bitmap.height, base64(bitmap.png()));
    }

    std::string save() override { return text_ + "</svg>\n"; }

private:
    std::string text_;
};

}  // namespace

void Bitmap::fill(Box box, Colour colour) {
    for (int y = std::max(box.y, 0); y < std::min(box.y + box.height, height); ++y) {
        for (int x = std::max(box.x, 0); x < std::min(box.x + box.width, width); ++x)
            at(x, y) = colour;
    }
}

std::string Bitmap::png() const {
    std::vector<std::uint8_t> bytes;
    bytes.reserve(3 * pixels.size());
    for (const Colour pixel : pixels) {
        for (const int shift : {16, 8, 0})
            bytes.push_back(static_cast<std::uint8_t>(pixel >> shift));
    }
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(width);
    image.height = static_cast<png_uint_32>(height);
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string file(size, '\0');
    if (png_image_write_to_memory(&image, file.data(), &size, 0, bytes.data(), 0, nullptr) == 0) {
        throw std::runtime_error(image.message);
    }
    file.resize(size);
    return file;
}

std::unique_ptr<Canvas> png_canvas(int width, int height) {
    return std::make_unique<PngCanvas>(width, height);
}

std::unique_ptr<Canvas> svg_canvas(int width, int height) {
    return std::make_unique<SvgCanvas>(width, height);
}

Colour mixed(Colour a, Colour b, double share) {
    Colour colour = 0;
    for (const int shift : {16, 8, 0}) {
        const double level = std::lerp(a >> shift & 255, b >> shift & 255, share);
        colour |= static_cast<Colour>(std::lround(level)) << shift;
    }
    return colour;
}

}  // namespace grundy::app
