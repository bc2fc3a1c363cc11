// A small font of strokes, so that a PNG needs no font on the machine.
#pragma once

#include "report/canvas.hpp"

namespace grundy::app {

/// Draws a letter whose baseline begins at (x, y). One that the font lacks is a question mark.
void draw_letter(Bitmap& bitmap, int x, int y, char letter, Colour colour);

}  // namespace grundy::app
