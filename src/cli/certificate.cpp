#include "cli/certificate.hpp"

#include "base/drafts.hpp"

namespace grundy::app {

OptionSpec certificate_option() {
    return {"--certificate", "DIR", "write the proof as SMT-LIB files"};
}

void write_certificate(const Value& files, const std::string& folder, const Run& run) {
    const Value::Items& items = files.items();
    if (items.empty()) {
        run.settings().note("no certificate was written: only a proof with Z3 has one");
        return;
    }
    DraftFolder draft(folder);
    for (std::size_t i = 0; i < items.size(); i += 2) {
        draft.add(items[i].text(), items[i + 1].text());
    }
    draft.commit();
}

}  // namespace grundy::app
