#include "cli/certificate.hpp"

#include "base/drafts.hpp"

namespace grundy::app {

OptionSpec certificate_option() {
    return {"--certificate", "DIR", "write the proof as SMT-LIB files"};
}

void write_certificate(const Certificate& files, const std::string& folder, const Run& run) {
    if (files.empty()) {
        run.settings().note("no certificate was written: only a proof with Z3 has one");
        return;
    }
    DraftFolder draft(folder);
    for (const auto& [name, text] : files) draft.add(name, text);
    draft.commit();
}

}  // namespace grundy::app
