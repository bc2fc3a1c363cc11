// A worker, and rules files written for one test.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "base/files.hpp"
#include "engine/oracle.hpp"

namespace grundy::app {

class OracleTest : public testing::Test {
protected:
    OracleTest() {
        setenv("GRUNDY_CACHE", folder.path().c_str(), 1);
        settings.report_fault = [](const std::string& fault) { ADD_FAILURE() << fault; };
    }

    RulesFile rules_of(const std::string& source) {
        const std::string path = folder.path() + "/rules" + std::to_string(++files_) + ".py";
        replace_file(path, source);
        return {worker, path};
    }

    Oracle oracle_of(const RulesFile& file, Oracle::Source source = Oracle::Source::fastest) {
        return {worker, file, settings, source};
    }

    static Value named(std::initializer_list<std::pair<const char*, Value>> entries) {
        Value values = Value::dict();
        for (const auto& [name, value] : entries) values.set(name, value);
        return values;
    }

    TemporaryFolder folder;
    Budget budget;
    Worker worker{budget};
    Settings settings;

private:
    int files_ = 0;
};

}  // namespace grundy::app
