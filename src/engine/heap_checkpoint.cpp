#include "engine/heap_checkpoint.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "grundy/core/budget.hpp"

namespace grundy::app {
namespace {

constexpr std::string_view checkpoint_magic = "grundy heap values\n";
constexpr std::uint64_t checkpoint_version = 1;
constexpr Heap checkpoint_block = Heap{1} << 20;

/// 64-bit FNV-1a. Each step is a bijection, so a change to one byte always changes the sum.
class Checksum {
public:
    void add(std::string_view bytes) {
        for (const char byte : bytes) sum_ = (sum_ ^ static_cast<unsigned char>(byte)) * prime;
    }
    [[nodiscard]] std::uint64_t sum() const { return sum_; }

private:
    static constexpr std::uint64_t prime = 0x100000001b3;
    std::uint64_t sum_ = 0xcbf29ce484222325;
};

class CheckpointReader {
public:
    CheckpointReader(const std::string& path, Descriptor file, std::uint64_t size)
        : path_(path), file_(std::move(file)), size_(size) {}

    [[noreturn]] void refuse(const std::string& why) const {
        throw BadInput(fmt::format("the checkpoint {} {}; it was left as it is", path_, why));
    }
    [[nodiscard]] std::uint64_t left() const { return size_ - offset_; }
    void seek(std::uint64_t offset) { offset_ = offset; }

    std::string bytes(std::uint64_t count) {
        if (count > left()) refuse("is damaged (it ends too soon)");
        std::string read(count, '\0');
        for (std::size_t done = 0; done < count;) {
            const ssize_t got =
                pread(file_.number(), &read[done], count - done, static_cast<off_t>(offset_));
            if (got < 0 && errno == EINTR) continue;
            if (got <= 0) refuse("cannot be read");
            done += static_cast<std::size_t>(got);
            offset_ += static_cast<std::uint64_t>(got);
        }
        return read;
    }

    std::uint64_t number() {
        const std::string read = bytes(8);
        std::uint64_t value = 0;
        for (std::size_t i = 8; i-- > 0;) value = value << 8 | static_cast<unsigned char>(read[i]);
        return value;
    }

    /// Compares the last eight bytes with the sum of all others.
    void verify(Budget& budget) {
        const std::uint64_t resume = std::exchange(offset_, 0);
        Checksum checksum;
        while (left() > 8) {
            checksum.add(bytes(std::min(left() - 8, checkpoint_block)));
            budget.check();
        }
        if (number() != checksum.sum()) refuse("is damaged (its checksum is wrong)");
        seek(resume);
    }

private:
    const std::string& path_;
    Descriptor file_;
    std::uint64_t size_;
    std::uint64_t offset_ = 0;
};

HeapValues read_checkpoint_values(CheckpointReader& reader, Budget& budget) {
    const Heap count = reader.number();
    const std::uint64_t width = reader.number();
    if (width < 1 || width > HeapValues::widest || count / checkpoint_block > reader.left()) {
        reader.refuse("is damaged (its sizes are impossible)");
    }
    budget.reserve(count * width);
    HeapValues values;
    values.reserve(count);
    std::vector<std::uint8_t> block(checkpoint_block * width);
    while (values.size() < count) {
        const Heap size = std::min(checkpoint_block, count - values.size());
        for (std::size_t k = 0; k < width; ++k) {
            const std::string frame = reader.bytes(reader.number());
            if (ZSTD_decompress(&block[k * size], size, frame.data(), frame.size()) != size) {
                reader.refuse("is damaged (its values cannot be unpacked)");
            }
        }
        for (Heap i = 0; i < size; ++i) {
            Nimber value = 0;
            for (std::size_t k = 0; k < width; ++k) value |= Nimber{block[k * size + i]} << (8 * k);
            values.push_back(value);
        }
        budget.check();
    }
    if (reader.left() != 8) reader.refuse("is damaged (it goes on after its values)");
    return values;
}

/// Writes FILE.part, then renames it. The name is fixed so that killed runs leave one draft at
/// most, and a lock keeps two runs out of it.
class CheckpointWriter {
public:
    explicit CheckpointWriter(const std::string& path)
        : path_(follow_links(path)), draft_(path_ + ".part") {
        file_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
        if (file_.number() < 0) fail(strerror(errno));
        struct stat opened {};
        struct stat named {};
        const bool held = flock(file_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (held || fstat(file_.number(), &opened) != 0 || stat(draft_.c_str(), &named) != 0 ||
            opened.st_ino != named.st_ino) {
            fail("another run is writing it");
        }
        owned_ = true;
        if (struct stat old{}; stat(path_.c_str(), &old) == 0) copy_access(old, file_);
        if (ftruncate(file_.number(), 0) != 0) fail(strerror(errno));
    }

    void bytes(std::string_view content) {
        checksum_.add(content);
        if (!write_all(file_.number(), content)) fail(strerror(errno));
    }

    void number(std::uint64_t value) {
        std::string content;
        for (int i = 0; i < 8; ++i, value >>= 8) content += static_cast<char>(value & 255);
        bytes(content);
    }

    void commit() {
        number(checksum_.sum());
        if (fdatasync(file_.number()) != 0 || std::rename(draft_.c_str(), path_.c_str()) != 0) {
            fail(strerror(errno));
        }
    }

    [[noreturn]] void fail(const std::string& why) const {
        if (owned_) unlink(draft_.c_str());
        throw BadInput(fmt::format("cannot write the checkpoint {}: {}", path_, why));
    }

private:
    std::string path_;
    std::string draft_;
    Descriptor file_;
    bool owned_ = false;
    Checksum checksum_;
};

}  // namespace

std::optional<HeapValues> load_checkpoint(const std::string& path, const std::string& game,
                                          Budget& budget) {
    Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (file.number() < 0 && errno == ENOENT) return std::nullopt;
    struct stat status {};
    if (file.number() < 0 || fstat(file.number(), &status) != 0) {
        throw BadInput(fmt::format("cannot read the checkpoint {}: {}", path, strerror(errno)));
    }
    CheckpointReader reader(path, std::move(file), static_cast<std::uint64_t>(status.st_size));
    if (!S_ISREG(status.st_mode)) reader.refuse("is not a plain file");
    if (reader.left() == 0) reader.refuse("is empty (remove it to start afresh)");
    if (!checkpoint_magic.starts_with(
            reader.bytes(std::min(reader.left(), checkpoint_magic.size())))) {
        reader.refuse("is damaged, or is not a checkpoint of grundy");
    }
    if (const std::uint64_t version = reader.number(); version != checkpoint_version) {
        reader.refuse(fmt::format("is damaged or from a later grundy: its version is {}, not {}",
                                  version, checkpoint_version));
    }
    reader.verify(budget);
    if (reader.bytes(reader.number()) != game) reader.refuse("is for another game");
    return read_checkpoint_values(reader, budget);
}

void save_checkpoint(const std::string& path, const std::string& game, const HeapValues& values) {
    std::string frame(ZSTD_compressBound(checkpoint_block), '\0');
    const DelayInterrupt delay;
    CheckpointWriter writer(path);
    writer.bytes(checkpoint_magic);
    writer.number(checkpoint_version);
    writer.number(game.size());
    writer.bytes(game);
    writer.number(values.size());
    writer.number(values.width());
    for (Heap first = 0; first < values.size(); first += checkpoint_block) {
        const Heap count = std::min(checkpoint_block, values.size() - first);
        for (std::size_t k = 0; k < values.width(); ++k) {
            const std::size_t size =
                ZSTD_compress(frame.data(), frame.size(), &values.plane(k)[first], count, 1);
            if (ZSTD_isError(size) != 0) writer.fail(ZSTD_getErrorName(size));
            writer.number(size);
            writer.bytes({frame.data(), size});
        }
    }
    writer.commit();
}

}  // namespace grundy::app
