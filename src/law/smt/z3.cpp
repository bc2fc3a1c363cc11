#include "law/smt/z3.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/errors.hpp"

namespace grundy::app::smt {
namespace {

constexpr std::string_view end_of_answer = "end-of-answer\n";
constexpr std::size_t max_answer_bytes = std::size_t{1} << 22;
constexpr int milliseconds_between_checks = 20;
// Z3 is stopped by its own count of work, which is the same in every run. This is for a hang.
constexpr std::chrono::seconds longest_silence(40);

/// Of a `send` or a `recv`: how many bytes passed.
std::size_t bytes_passed(ssize_t result) {
    if (result > 0) return static_cast<std::size_t>(result);
    if (result < 0 && (errno == EINTR || errno == EAGAIN)) return 0;
    throw SolverFailed("Z3 stopped without an answer");
}

}  // namespace

void Z3::start() {
    const char* const chosen = std::getenv("GRUNDY_Z3");
    const std::string program = chosen != nullptr && *chosen != '\0' ? chosen : "z3";
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot talk to Z3");
    }
    socket_ = Descriptor(ends[0]);
    const Descriptor theirs(ends[1]);
    try {
        child_ = std::make_unique<Child>(
            Launch{{program, "-smt2", "-in", "-memory:2048"},
                   {{STDIN_FILENO, theirs.number()}, {STDOUT_FILENO, theirs.number()}}});
    } catch (const BadInput&) {
        throw SolverFailed(
            fmt::format("'{}' cannot be run; install z3, or name it in GRUNDY_Z3", program));
    }
}

std::string Z3::exchange(std::string_view pending) {
    const auto hung = std::chrono::steady_clock::now() + longest_silence;
    std::string answer;
    std::array<char, 1 << 16> chunk;
    while (!answer.ends_with(end_of_answer)) {
        check_deadline_();
        if (std::chrono::steady_clock::now() >= hung) throw SolverFailed("Z3 did not answer");
        if (!pending.empty()) {
            pending.remove_prefix(bytes_passed(send(socket_.number(), pending.data(),
                                                    pending.size(), MSG_NOSIGNAL | MSG_DONTWAIT)));
        }
        pollfd waiting{socket_.number(), POLLIN, 0};
        if (!pending.empty()) waiting.events |= POLLOUT;
        if (poll(&waiting, 1, milliseconds_between_checks) <= 0) continue;
        answer.append(chunk.data(), bytes_passed(recv(socket_.number(), chunk.data(), chunk.size(),
                                                      MSG_DONTWAIT)));
        if (answer.size() > max_answer_bytes) throw SolverFailed();
    }
    if (!pending.empty()) throw SolverFailed();
    answer.resize(answer.size() - end_of_answer.size());
    answer.erase(answer.find_last_not_of(" \r\n") + 1);
    if (const std::size_t error = answer.find("(error"); error != std::string::npos) {
        const std::size_t length = std::min<std::size_t>(answer.find('\n', error) - error, 200);
        throw SolverFailed("Z3 reported " + answer.substr(error, length));
    }
    return answer;
}

std::string Z3::ask(const std::string& commands) {
    if (!child_) start();
    try {
        return exchange(commands + "\n(echo \"end-of-answer\")\n");
    } catch (...) {
        close();
        throw;
    }
}

}  // namespace grundy::app::smt
