#include "contest/bundle.hpp"

#include "base/errors.hpp"
#include "base/files.hpp"
#include "cli/run.hpp"

namespace grundy::app {
namespace {

ExitStatus run_bundle(const Invocation& invocation) {
    if (invocation.words.size() != 1) {
        throw BadInput(
            "name one C++ FILE, which includes headers such as <grundy/core/nimber.hpp>");
    }
    Run run(invocation);
    run.print(
        bundle_headers(invocation.words[0], install_prefix() + "/include", run.settings().note));
    return answered;
}

}  // namespace

Command bundle_command() {
    return {"bundle",
            "FILE",
            "inline the library's headers into a C++ file",
            {},
            {"echo '#include <grundy/problems/bash_plus.hpp>' > solution.cpp",
             "grundy bundle solution.cpp > submit.cpp"},
            run_bundle};
}

}  // namespace grundy::app
