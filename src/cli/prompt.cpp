#include "cli/prompt.hpp"

#include <histedit.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <new>
#include <utility>

#include "base/files.hpp"

namespace grundy::app {
namespace {

// A signal handler can be told nothing but through a global.
std::atomic<Budget*> budget_to_cancel = nullptr;

void cancel_budget(int /*signal*/) {
    if (Budget* budget = budget_to_cancel.load()) budget->stop();
}

const char* prompt_text(EditLine* /*editor*/) { return "> "; }

}  // namespace

class Prompt::Editor {
public:
    explicit Editor(const std::string& name) {
        std::setlocale(LC_CTYPE, "");
        line_.reset(el_init("grundy", stdin, output_stream(), stderr));
        if (!line_ || !history_) throw std::bad_alloc();
        if (const auto folder = cache_folder("history")) path_ = *folder + "/" + name;
        history(history_.get(), &event_, H_SETSIZE, 1000);
        history(history_.get(), &event_, H_SETUNIQUE, 1);
        history(history_.get(), &event_, H_LOAD, path_.c_str());
        el_set(line_.get(), EL_EDITOR, "emacs");
        el_set(line_.get(), EL_PROMPT, prompt_text);
        el_set(line_.get(), EL_HIST, history, history_.get());
        el_set(line_.get(), EL_SIGNAL, 1);
        el_source(line_.get(), nullptr);
        struct sigaction action {};
        action.sa_handler = cancel_budget;
        sigaction(SIGINT, &action, &old_action_);
    }
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor() { sigaction(SIGINT, &old_action_, nullptr); }

    std::optional<std::string> read_line() {
        int count = 0;
        const char* typed = el_gets(line_.get(), &count);
        if (typed == nullptr) {
            const bool interrupted = count < 0 && errno == EINTR;
            std::fputs("\n", output_stream());
            return interrupted ? std::optional<std::string>("") : std::nullopt;
        }
        std::string line = typed;
        if (line.ends_with('\n')) line.pop_back();
        if (!line.empty()) {
            history(history_.get(), &event_, H_ENTER, line.c_str());
            history(history_.get(), &event_, H_SAVE, path_.c_str());  // losing it is no error
        }
        return line;
    }

private:
    std::unique_ptr<History, void (*)(History*)> history_{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> line_{nullptr, el_end};
    HistEvent event_{};
    std::string path_;
    struct sigaction old_action_ {};
};

Prompt::Prompt(const std::string& name) {
    if (isatty(STDIN_FILENO) != 0 && isatty(fileno(output_stream())) != 0) {
        editor_ = std::make_unique<Editor>(name);
    }
}

Prompt::~Prompt() = default;

std::optional<std::string> Prompt::read_line() {
    if (editor_) return editor_->read_line();
    std::string line;
    for (int byte = std::getchar(); byte != EOF; byte = std::getchar()) {
        if (std::exchange(after_return_, byte == '\r') && byte == '\n') continue;
        if (byte == '\n' || byte == '\r') return line;
        line += static_cast<char>(byte);
    }
    return line.empty() ? std::nullopt : std::optional(line);
}

CancelOnInterrupt::CancelOnInterrupt(Budget& budget) { budget_to_cancel = &budget; }
CancelOnInterrupt::~CancelOnInterrupt() { budget_to_cancel = nullptr; }

}  // namespace grundy::app
