// The option --certificate, which `law` and `prove` share.
#pragma once

#include <string>

#include "cli/run.hpp"

namespace grundy::app {

OptionSpec certificate_option();

/// `files` is a dict from names to SMT-LIB texts. Notes it if there are none. Throws BadInput.
void write_certificate(const Value& files, const std::string& folder, const Run& run);

}  // namespace grundy::app
