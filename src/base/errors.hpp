// The errors that the command turns into a message and an exit status.
// A reached limit is the library's LimitReached: status 3.
#pragma once

#include <stdexcept>

namespace grundy::app {

/// The user must change something: status 2. The message names the cause.
class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// No answer could be found: status 3.
class Unknown : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace grundy::app
