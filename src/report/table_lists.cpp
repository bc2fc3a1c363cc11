// The tables that list only some points.
#include <fmt/core.h>

#include <algorithm>

#include "report/table_text.hpp"

namespace grundy::app {
namespace {

class LossesTable final : public TableWriter {
public:
    LossesTable(const Ranges& ranges, Window window, Sink sink)
        : columns_(static_cast<std::size_t>(window.columns)), sink_(std::move(sink)) {
        sink_(fmt::format("{}: the first player loses at {} =\n", table_title(ranges),
                          listed(ranges.names)));
    }

    void add(const Cell& cell) override {
        if (cell.outcome != Outcome::loss) return;
        std::vector<std::string> coordinates(cell.point.size());
        std::ranges::transform(cell.point, coordinates.begin(), to_python);
        const std::string text = listed(coordinates);
        if (!line_.empty() && line_.size() + 1 + text.size() > columns_)
            sink_(std::exchange(line_, "") + "\n");
        line_ += (line_.empty() ? "" : " ") + text;
    }

    void finish() override { sink_((line_.empty() ? "none" : line_) + "\n"); }

private:
    static std::string listed(const std::vector<std::string>& items) {
        std::string text;
        for (const std::string& item : items) text += (text.empty() ? "" : ",") + item;
        return items.size() == 1 ? text : "(" + text + ")";
    }

    std::size_t columns_;
    Sink sink_;
    std::string line_;
};

class RunsTable final : public TableWriter {
public:
    RunsTable(const Ranges& ranges, Sink sink) : ranges_(ranges), sink_(std::move(sink)) {}

    void add(const Cell& cell) override {
        if (first_.empty()) sink_(table_title(ranges_) + ": " + cell_meaning(cell) + ", in runs\n");
        const std::string text = cell_text(cell);
        const Axis& axis = ranges_.axes.back();
        const bool goes_on =
            length_ > 0 && text == text_ &&
            std::equal(first_.begin(), first_.end() - 1, cell.point.begin()) &&
            axis.offset_of(cell.point.back()) == axis.offset_of(first_.back()) + length_;
        if (!goes_on) {
            finish();
            first_ = cell.point;
            text_ = text;
        }
        ++length_;
    }

    void finish() override {
        if (length_ == 0) return;
        std::string span = point_text(ranges_, first_, first_.size());
        const Axis& axis = ranges_.axes.back();
        if (length_ > 1)
            span += ".." + to_python(axis.value_at(axis.offset_of(first_.back()) + length_ - 1));
        sink_(fmt::format("{:<24} {:>4} × {}\n", span, text_, std::exchange(length_, 0)));
    }

private:
    const Ranges& ranges_;
    Sink sink_;
    std::vector<Value> first_;
    std::string text_;
    std::int64_t length_ = 0;
};

}  // namespace

std::unique_ptr<TableWriter> losses_table(const Ranges& ranges, Window window, Sink sink) {
    return std::make_unique<LossesTable>(ranges, window, std::move(sink));
}

std::unique_ptr<TableWriter> runs_table(const Ranges& ranges, Sink sink) {
    return std::make_unique<RunsTable>(ranges, std::move(sink));
}

}  // namespace grundy::app
