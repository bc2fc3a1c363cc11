#include "contest/program_run.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/files.hpp"
#include "base/machine.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_error_bytes = 1 << 14;
/// Judges limit the stack only by memory, and the most generous give this much.
constexpr std::uint64_t judge_stack_bytes = std::uint64_t{1} << 30;

/// A file and not a pipe, as fast readers seek in their input or map it.
Descriptor input_file(const std::string& input) {
    Descriptor file(memfd_create("input", MFD_CLOEXEC));
    if (file.number() < 0 || !write_all(file.number(), input) ||
        lseek(file.number(), 0, SEEK_SET) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot store the input");
    }
    return file;
}

/// Reads what is waiting, and keeps it while `text` is within `most`. False if nothing was.
bool read_waiting(pollfd& source, std::string& text, std::size_t most) {
    std::array<char, 1 << 16> chunk;
    const ssize_t size = source.fd < 0 ? 0 : read(source.fd, chunk.data(), chunk.size());
    if (size == 0) source.fd = -1;
    if (size > 0 && text.size() <= most) text.append(chunk.data(), static_cast<std::size_t>(size));
    return size > 0;
}

std::uint64_t own_peak_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

/// How long a process has been ready to run, with no core free. Zero if the kernel does not say.
std::chrono::nanoseconds time_without_a_core(int process) {
    const std::string path = "/proc/" + std::to_string(process) + "/schedstat";
    if (access(path.c_str(), R_OK) != 0) return {};
    const std::string figures = read_file(path);
    return std::chrono::nanoseconds(std::strtoll(&figures[figures.find(' ') + 1], nullptr, 10));
}

}  // namespace

ProgramRun run_program(const std::vector<std::string>& command, const std::string& input,
                       std::chrono::duration<double> slice, std::size_t max_output,
                       const std::string& scratch, Budget& budget) {
    const Descriptor source = input_file(input);
    Pipe output;
    Pipe errors;
    Child child({command,
                 {{STDIN_FILENO, source.number()},
                  {STDOUT_FILENO, output.write.number()},
                  {STDERR_FILENO, errors.write.number()}},
                 {"TMPDIR=" + scratch},
                 judge_stack_bytes});
    output.write.close();
    errors.write.close();
    // Readable once the child has ended. Without it, as on old kernels, the wait below is short.
    const Descriptor ending(static_cast<int>(syscall(SYS_pidfd_open, child.id(), 0)));
    std::array<pollfd, 3> sources{{{output.read.number(), POLLIN, 0},
                                   {errors.read.number(), POLLIN, 0},
                                   {ending.number(), POLLIN, 0}}};
    fcntl(output.read.number(), F_SETFL, O_NONBLOCK);
    fcntl(errors.read.number(), F_SETFL, O_NONBLOCK);

    ProgramRun run;
    const auto deadline = Budget::Clock::now() + slice;
    while (!run.flooded && !run.timed_out) {
        budget.check();
        const bool ended = child.wait_for({}).has_value();
        const bool more = read_waiting(sources[0], run.output, max_output);
        read_waiting(sources[1], run.errors, max_error_bytes);
        run.flooded = run.output.size() > max_output;
        if (ended && !more) break;
        const auto now = Budget::Clock::now();
        run.timed_out =
            !ended && now > deadline && now > deadline + time_without_a_core(child.id());
        run.peak_bytes = std::max(run.peak_bytes, resident_bytes(child.id()));
        poll(sources.data(), sources.size(), ending.number() < 0 ? 1 : 4);
    }
    run.exit = child.kill();
    // The kernel's figure is exact if it is not ours. Otherwise the samples must do.
    if (run.exit.peak_bytes > own_peak_bytes()) run.peak_bytes = run.exit.peak_bytes;
    return run;
}

}  // namespace grundy::app
