// Whole files, and the folders that the command uses.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "os/descriptor.hpp"

namespace grundy::app {

/// Throws BadInput, naming the file and the cause.
std::string read_file(const std::string& path);

/// A file that is written in pieces and takes the place of `path` only on `commit`. Throws
/// BadInput, naming the file and the cause, and then the old content stays.
class DraftFile {
public:
    explicit DraftFile(std::string path);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    void write(std::string_view piece);
    void commit();

private:
    std::string path_;
    std::string draft_;
    Descriptor file_;
};

/// Replaces the file at once, so that a reader or a crash sees the old content or the new.
/// Throws BadInput, naming the file and the cause, and then the old content stays.
void replace_file(const std::string& path, std::string_view content);

/// Creates a file; false if it already exists. Throws BadInput on any other failure.
bool create_file(const std::string& path, std::string_view content);

/// Creates a folder and its parents; false, with errno set, if that fails.
bool make_folders(const std::string& path);

/// The folder that holds bin/grundy, share/grundy/{python,games} and include/grundy.
std::string install_prefix();

/// A folder of the cache, created if need be: under $GRUNDY_CACHE, $XDG_CACHE_HOME/grundy or
/// ~/.cache/grundy. Nothing if it cannot be made. It may still be read-only or damaged.
std::optional<std::string> cache_folder(std::string_view name);

/// A new private folder under $TMPDIR, removed with all that it holds.
class TemporaryFolder {
public:
    /// Throws BadInput if none can be made.
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace grundy::app
