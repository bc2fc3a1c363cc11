#include "cli/contest_call.hpp"

namespace grundy::app {

Command bundle_command() {
    return {"bundle",
            "FILE",
            "inline the library's headers into a C++ file",
            {},
            {"echo '#include <grundy/problems/bash_plus.hpp>' > solution.cpp",
             "grundy bundle solution.cpp > submit.cpp"},
            [](const Invocation& invocation) {
                return call_contest("contest.bundle:run", invocation);
            }};
}

}  // namespace grundy::app
