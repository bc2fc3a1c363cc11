// A copy of the library of C++ rules, loaded. Copies share no variables, so the rules may keep
// tables in globals whatever the parameters and threads.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/library.hpp"
#include "rules/cpp/cpp_rules.hpp"
#include "rules/rules_graph.hpp"

namespace grundy::app {

/// A crash or an endless loop in the rules ends the command; see guard.hpp.
class LoadedRules : private abi::Host {
public:
    /// `parameters` is only for messages. Throws BadInput.
    LoadedRules(const CppRules& rules, Budget& budget, Value parameters = Value::dict());
    LoadedRules(const LoadedRules&) = delete;
    LoadedRules& operator=(const LoadedRules&) = delete;
    ~LoadedRules();

    /// Throws BadInput if the rules throw, and TooManyMoves. `input` must not lie in the output.
    std::int64_t run(abi::Task task, const abi::Word* input);
    /// Of the last run.
    [[nodiscard]] std::span<const abi::Word> output() const { return {begin, out}; }

    void limit_output(std::size_t max_words) { max_output_words_ = max_words; }

private:
    class Call;

    bool enlarge_output();

    const CppRules& rules_;
    Budget& budget_;
    Value parameters_;
    std::vector<abi::Word> buffer_;
    std::size_t max_output_words_ = 1 << 25;
    bool is_full_ = false;
    std::unique_ptr<Library> library_;
    abi::Entry* entry_ = nullptr;
};

}  // namespace grundy::app
