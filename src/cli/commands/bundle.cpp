#include "cli/contest_call.hpp"

namespace grundy::app {

Command bundle_command() {
    return {"bundle",
            "FILE",
            "inline the library's headers into a C++ file",
            {},
            {"grundy bundle solution.cpp"},
            [](const Invocation& invocation) {
                return call_contest("contest.bundle:run", invocation);
            }};
}

}  // namespace grundy::app
