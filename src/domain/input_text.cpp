// Writes and reads inputs by a format.
#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "domain/input_format.hpp"

namespace grundy::app {
namespace {

class InputWriter {
public:
    void write(const std::vector<InputItem>& items, const Case& test) {
        for (const InputItem& item : items) {
            if (item.constant) {
                add(*item.constant);
            } else if (!item.field) {
                end_line();
            } else if (const Datum& value = test[item.field->slot];
                       !value.is_list() || (item.field->lengths.size() == 1 && is_flat(value))) {
                add(value);
            } else {
                end_line();
                for (const Datum& row : value.items()) add_rows(row);
            }
        }
        end_line();
    }

    std::string text;

private:
    static bool is_flat(const Datum& list) { return list.length() == 0 || list.at(0).is_integer(); }

    /// An empty list or word still makes a line.
    void add(const Datum& value) {
        in_line_ = true;
        if (value.is_list()) {
            for (const Datum& item : value.items()) add(item);
        } else if (value.is_integer() || value.length() > 0) {
            if (!text.empty() && text.back() != '\n') text += ' ';
            text += value.text();
        }
    }

    void add_rows(const Datum& value) {
        if (value.is_list() && !is_flat(value)) {
            for (const Datum& row : value.items()) add_rows(row);
        } else {
            add(value);
            end_line();
        }
    }

    void end_line() {
        if (in_line_) text += '\n';
        in_line_ = false;
    }

    bool in_line_ = false;
};

class InputReader {
public:
    InputReader(std::string_view input, const std::string& path, const Names& names,
                std::span<const Shape> shapes)
        : rest_(input), path_(path), names_(names), shapes_(shapes) {}

    Case read(const std::vector<InputItem>& items, Case test) {
        for (const InputItem& item : items) {
            if (item.field) {
                const Slot slot = item.field->slot;
                test[slot] = value(names_[slot], shapes_[slot], item.field->lengths, test);
            } else if (item.constant &&
                       value(item.constant->text(), {}, {}, test).integer() != *item.constant) {
                fail("the format has " + item.constant->text() + " here");
            }
        }
        return test;
    }

    void finish() {
        if (const std::string_view word = next_word(); !word.empty()) {
            fail("the format has ended, but '" + shortened(word, 40) + "' follows");
        }
    }

private:
    Datum value(const std::string& name, Shape shape, std::span<const ListLength> lengths,
                const Case& test) {
        if (shape.depth > 0) {
            const Integer length = lengths[0].expression.at(test);
            Datum::Items items;
            while (std::ssize(items) < length) {
                items.push_back(
                    value(name, {shape.depth - 1, shape.is_text}, lengths.subspan(1), test));
            }
            return Datum::list(std::move(items));
        }
        const bool has_length = !lengths.empty() && lengths[0].expression.is_known(test);
        const Integer length = has_length ? lengths[0].expression.at(test) : 0;
        if (has_length && length == 0) return Datum::word("");
        const std::string_view word = next_word();
        if (word.empty()) fail("the file ends where the format has " + name);
        if (!shape.is_text) {
            if (const auto number = parse_integer(word)) return *number;
            fail(name + " must be an integer, not '" + shortened(word, 40) + "'");
        }
        Datum letters = Datum::word(word);
        if (has_length && length != letters.length()) {
            fail(fmt::format("{} has {} letters, not {}", name, letters.length(), length.text()));
        }
        return letters;
    }

    std::string_view next_word() {
        const std::string_view before = rest_;
        const std::string_view word = take_word(rest_);
        if (!word.empty()) line_ += std::count(before.data(), word.data(), '\n');
        return word;
    }

    [[noreturn]] void fail(const std::string& why) const {
        throw BadInput(fmt::format("{}:{}: {}", path_, line_, why));
    }

    std::string_view rest_;
    const std::string& path_;
    const Names& names_;
    std::span<const Shape> shapes_;
    std::int64_t line_ = 1;
};

}  // namespace

std::string InputFormat::write(std::span<const Case* const> tests) const {
    InputWriter writer;
    Case first = *tests.front();
    if (count_name) first[*count_name] = std::ssize(tests);
    writer.write(head, first);
    for (const Case* test : tests) writer.write(body, *test);
    writer.write(tail, first);
    return writer.text.empty() ? "\n" : std::move(writer.text);
}

std::vector<Case> InputFormat::read(std::string_view input, const std::string& path,
                                    const Names& names, std::span<const Shape> shapes,
                                    const Case& fixed) const {
    InputReader reader(input, path, names, shapes);
    Case first = reader.read(head, fixed);
    Integer count = fixed_count.value_or(1);
    if (count_name) count = std::exchange(first[*count_name], {}).integer();
    std::vector<Case> tests;
    while (std::ssize(tests) < count) tests.push_back(reader.read(body, first));
    reader.read(tail, first);
    reader.finish();
    return tests;
}

}  // namespace grundy::app
