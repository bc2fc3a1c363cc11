// A thermograph as a picture.
#pragma once

#include <string>

#include "analysis/partizan_summary.hpp"

namespace grundy::app {

/// An SVG document. By custom, values grow to the left. Requires summary.thermograph.
std::string thermograph_svg(const ValueSummary& summary);

}  // namespace grundy::app
