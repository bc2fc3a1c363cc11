// Whole files, and the folders that the command uses.
#pragma once

#include <sys/stat.h>

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/interrupt.hpp"

namespace grundy::app {

/// Throws BadInput: "cannot VERB PATH", and what the errno `error` means.
[[noreturn]] void fail_on_file(const char* verb, const std::string& path, int error);

/// Throws BadInput, naming the file and the cause.
std::string read_file(const std::string& path, std::size_t max_bytes = std::string::npos);

/// The command's standard output.
std::FILE* output_stream();

/// From now on, only `output_stream` reaches standard output: what code in this process writes to
/// `stdout` or to its descriptor goes to standard error. Call it before anything is printed.
void divert_standard_output();

/// Writes and flushes standard output. Throws std::system_error with the cause.
void write_output(std::string_view text);

/// Replaces the file at once, as a DraftFile does, so that a reader or a crash sees the old content
/// or the new. Throws BadInput, naming the file and the cause, and then the old content stays.
void replace_file(const std::string& path, std::string_view content);

/// Creates a file; false if it already exists. Throws BadInput on any other failure, and then
/// leaves no file.
bool create_file(const std::string& path, std::string_view content);

/// Where symbolic links lead, whether or not a file is there. Links of /proc are not followed.
std::string follow_links(const std::string& path);

/// Gives `file` the owner, group and mode of `old`, as far as we may, and never more readers.
void copy_access(const struct stat& old, const Descriptor& file);

/// Creates a folder and its parents; false, with errno set, if that fails.
bool make_folders(const std::string& path);

/// The folder that holds bin/grundy, share/grundy/{python,games} and include/grundy.
std::string install_prefix();

/// A folder of the cache, created if need be: under $GRUNDY_CACHE, $XDG_CACHE_HOME/grundy or
/// ~/.cache/grundy. Nothing if it cannot be made. It may still be read-only or damaged.
std::optional<std::string> cache_folder(std::string_view name);

/// A new private folder, removed with all that it holds, even if a signal ends the command.
class TemporaryFolder {
public:
    /// In `parent`, or else under $TMPDIR or /tmp. Throws BadInput if none can be made.
    explicit TemporaryFolder(const std::string& parent = "");
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
    std::optional<OnInterrupt> removal_;
};

}  // namespace grundy::app
