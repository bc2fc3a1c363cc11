// The option --certificate, which `law` and `prove` share.
#pragma once

#include <string>

#include "cli/run.hpp"
#include "law/law.hpp"

namespace grundy::app {

OptionSpec certificate_option();

/// Notes it if there are no files. Throws BadInput.
void write_certificate(const Certificate& files, const std::string& folder, const Run& run);

}  // namespace grundy::app
