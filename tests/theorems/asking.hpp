// Puts questions about rules to the theorems themselves, with no other method beside them.
#pragma once

#include <gtest/gtest.h>

#include "base/files.hpp"
#include "law/question.hpp"

namespace grundy::app {

class Asking : public testing::Test {
protected:
    LawQuestion ask(const std::string& rules, const std::vector<std::string>& ranges) {
        const std::string path = folder_.path() + "/rules" + std::to_string(++files_) + ".py";
        replace_file(path, rules);
        Settings settings;
        settings.report_fault = [](const std::string& fault) { ADD_FAILURE() << fault; };
        return typed_question(worker_, RulesFile(worker_, path), ranges, settings).question;
    }

private:
    Budget budget_;
    Worker worker_{budget_};
    TemporaryFolder folder_;
    int files_ = 0;
};

}  // namespace grundy::app
