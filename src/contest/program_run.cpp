#include "contest/program_run.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace grundy::app {
namespace {

constexpr std::size_t most_error_bytes = 1 << 14;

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

double cpu_seconds_of_children() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

}  // namespace

ProgramRun run_program(const std::vector<std::string>& command, const std::string& input,
                       std::chrono::duration<double> patience, std::size_t most_output,
                       Budget& budget) {
    const Descriptor source = input_file(input);
    Pipe output;
    Pipe errors;
    const double cpu_before = cpu_seconds_of_children();
    Child child({command,
                 {{STDIN_FILENO, source.number()},
                  {STDOUT_FILENO, output.write.number()},
                  {STDERR_FILENO, errors.write.number()}}});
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
    const auto deadline = Budget::Clock::now() + patience;
    while (!run.flooded && !run.timed_out) {
        budget.check();
        const bool ended = child.wait_for({}).has_value();
        const bool more = read_waiting(sources[0], run.output, most_output);
        read_waiting(sources[1], run.errors, most_error_bytes);
        run.flooded = run.output.size() > most_output;
        if (ended && !more) break;
        run.timed_out = !ended && Budget::Clock::now() > deadline;
        poll(sources.data(), sources.size(), ending.number() < 0 ? 1 : 20);
    }
    run.exit = child.kill();
    run.cpu_seconds = cpu_seconds_of_children() - cpu_before;
    return run;
}

}  // namespace grundy::app
