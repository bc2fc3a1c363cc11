#include "rules/cpp/loaded_rules.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "rules/cpp/guard.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_shown_size = 400;
constexpr std::chrono::seconds max_time_for_a_position(5);
constexpr std::chrono::seconds max_time_for_setting_up(60);

const char* function_for(abi::Task task) {
    switch (task) {
        case abi::Task::valid: return "valid";
        case abi::Task::result: return "result";
        case abi::Task::score: return "score";
        case abi::Task::show: return "show";
        case abi::Task::canonical: return "canonical";
        default: return "for_each_option";
    }
}

void add_assignment(std::string& text, const std::string& name, const Value& value) {
    text += (text.empty() ? "" : ", ") + name + "=" + to_python(value);
}

}  // namespace

class LoadedRules::Call final : public GuardedCall {
public:
    Call(const LoadedRules& loaded, abi::Task task, const abi::Word* input)
        : GuardedCall(loaded.budget_,
                      task > abi::Task::start ? max_time_for_a_position : max_time_for_setting_up),
          loaded_(loaded),
          task_(task),
          input_(input) {}

    [[nodiscard]] std::string path() const override { return loaded_.rules_.path; }

    [[nodiscard]] std::string describe() const override {
        std::string parameters;
        const Value::Items& given = loaded_.parameters_.items();
        for (std::size_t i = 0; i < given.size(); i += 2) {
            add_assignment(parameters, given[i].text(), given[i + 1]);
        }
        return activity() + (parameters.empty() ? "" : ", with " + parameters);
    }

private:
    [[nodiscard]] std::string activity() const {
        if (task_ <= abi::Task::start) return "in an initialiser, a constructor or a destructor";
        const Members& fields = loaded_.rules_.fields;
        const abi::Word* at = input_;
        const Value position = fields.type.read_value(at);
        std::string text;
        for (std::size_t i = 0; i < fields.names.size(); ++i) {
            add_assignment(text, fields.names[i], position.at(i));
        }
        if (text.size() > max_shown_size) text = text.substr(0, max_shown_size) + "...";
        return fmt::format("in {}({})", function_for(task_), text);
    }

    const LoadedRules& loaded_;
    abi::Task task_;
    const abi::Word* input_;
};

LoadedRules::LoadedRules(const CppRules& rules, Budget& budget, Value parameters)
    : abi::Host{}, rules_(rules), budget_(budget), parameters_(std::move(parameters)) {
    enlarge = [](abi::Host* host) { return static_cast<LoadedRules*>(host)->enlarge_output(); };
    fail = fail_in_rules;
    divert_standard_output();
    const Call call(*this, abi::Task::describe, nullptr);
    library_ = Library::load_copy(rules.library);
    try {
        entry_ = library_->function<abi::Entry>("grundy_run");
    } catch (const NativeGaveUp&) {
        throw BadInput(rules.path +
                       " needs a line 'GRUNDY_RULES(Name, (fields), (parameters));' after its "
                       "struct. 'grundy new NAME.cpp' writes an example");
    }
}

LoadedRules::~LoadedRules() {
    const Call call(*this, abi::Task::describe, nullptr);
    library_.reset();
}

std::int64_t LoadedRules::run(abi::Task task, const abi::Word* input) {
    const Call call(*this, task, input);
    out = begin;
    const std::int64_t returned = entry_(this, task, input);
    if (!threw && !is_full_) return returned;
    threw = false;
    if (std::exchange(is_full_, false)) {
        throw TooManyMoves(
            fmt::format("{}: the moves of one position fill {} MB\n  {}, which may never end",
                        rules_.path, max_output_words_ >> 17, call.describe()));
    }
    const abi::Word* at = begin;
    throw BadInput(fmt::format("{}: the rules threw an exception: {}\n  {}", rules_.path,
                               read_text(at), call.describe()));
}

bool LoadedRules::enlarge_output() {
    const auto used = static_cast<std::size_t>(out - begin);
    is_full_ = is_full_ || used >= max_output_words_;
    if (used >= max_output_words_) return false;
    buffer_.resize(std::max<std::size_t>(2 * used, 64));
    begin = buffer_.data();
    out = begin + used;
    end = begin + buffer_.size();
    return true;
}

}  // namespace grundy::app
