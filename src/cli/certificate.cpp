#include "cli/certificate.hpp"

#include <cerrno>
#include <system_error>

#include "os/errors.hpp"
#include "os/files.hpp"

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
    if (!make_folders(folder)) {
        const std::string cause = std::generic_category().message(errno);
        throw BadInput("cannot create the folder " + folder + ": " + cause);
    }
    for (std::size_t i = 0; i < items.size(); i += 2) {
        replace_file(folder + "/" + items[i].text(), items[i + 1].text());
    }
}

}  // namespace grundy::app
