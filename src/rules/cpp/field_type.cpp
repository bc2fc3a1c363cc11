#include "rules/cpp/field_type.hpp"

#include <fmt/core.h>

#include "base/big_integer.hpp"
#include "base/errors.hpp"

namespace grundy::app {
namespace {

using abi::Kind;
using abi::Word;

[[noreturn]] void refuse_value(const Value& value, const std::string& wanted) {
    std::string shown = to_python(value);
    if (shown.size() > 60) shown = shown.substr(0, shown.find_last_of(" '\"", 57)) + "...";
    throw BadInput(fmt::format("expected {}, not {}", wanted, shown));
}

mpz_class power_of_two(std::size_t exponent) { return mpz_class(1) << exponent; }

void write_integer(const FieldType& type, const Value& value, std::vector<Word>& words) {
    const bool is_signed = type.kind == Kind::signed_integer;
    const std::size_t bits = type.size - (is_signed ? 1 : 0);
    if (value.is_small_integer() && type.size <= 64) {
        const std::int64_t number = value.integer();
        const auto magnitude = static_cast<Word>(number < 0 && is_signed ? ~number : number);
        if (magnitude >> std::min<std::size_t>(bits, 63) == 0) {
            return words.push_back(is_signed ? abi::zigzag(number) : magnitude);
        }
    }
    const mpz_class low = is_signed ? mpz_class(-power_of_two(bits)) : mpz_class(0);
    const mpz_class high = power_of_two(bits) - 1;
    const bool is_integer = value.is_small_integer() || value.kind() == Value::Kind::big_integer;
    if (!is_integer || to_big_integer(value) < low || to_big_integer(value) > high) {
        refuse_value(value, fmt::format("an integer from {} to {}", low.get_str(), high.get_str()));
    }
    mpz_class number = to_big_integer(value);
    if (number < 0) number += power_of_two(type.size);
    for (std::size_t done = 0; done < type.size; done += 64, number >>= 64) {
        words.push_back(number.get_ui());
    }
}

Value read_integer(const FieldType& type, const Word*& at) {
    const bool is_signed = type.kind == Kind::signed_integer;
    if (type.size <= 64) return is_signed ? Value(abi::from_zigzag(*at++)) : Value(*at++);
    mpz_class number = (mpz_class(at[1]) << 64) + at[0];
    if (is_signed && at[1] >> 63 != 0) number -= power_of_two(type.size);
    at += 2;
    return to_value(number);
}

/// A dict gives its pairs, and a string its letters to a container of chars.
Value::Items items_for(const FieldType& type, const Value& value) {
    Value::Items items;
    if (value.kind() == Value::Kind::dict) {
        for (std::size_t i = 0; i < value.items().size(); i += 2) {
            items.push_back(Value::tuple({value.at(i), value.at(i + 1)}));
        }
    } else if (value.is_container()) {
        items = value.items();
    } else if (value.kind() == Value::Kind::string && type.kind != Kind::tuple &&
               type.items[0].kind == Kind::character) {
        for (const char letter : value.text()) items.emplace_back(std::string(1, letter));
    } else {
        refuse_value(value, "a list in brackets");
    }
    return items;
}

}  // namespace

std::string read_text(const Word*& at) {
    std::string text(*at++, '\0');
    for (char& letter : text) letter = static_cast<char>(*at++);
    return text;
}

FieldType FieldType::read(const Word*& at) {
    FieldType type{static_cast<Kind>(at[0]), at[1], {}};
    at += 2;
    if (type.kind < Kind::list) return type;
    const std::size_t count = type.kind == Kind::tuple ? type.size : 1;
    while (type.items.size() < count) type.items.push_back(read(at));
    return type;
}

Value FieldType::read_value(const Word*& at) const {
    if (kind == Kind::boolean) return *at++ != 0;
    if (kind == Kind::character) return std::string(1, static_cast<char>(*at++));
    if (kind == Kind::string) return read_text(at);
    if (kind < Kind::list) return read_integer(*this, at);
    Value::Items values(kind < Kind::array ? *at++ : size);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = items[kind == Kind::tuple ? i : 0].read_value(at);
    }
    return Value::container(kind == Kind::set ? Value::Kind::frozenset : Value::Kind::tuple,
                            std::move(values));
}

void FieldType::write_value(const Value& value, std::vector<Word>& words) const {
    if (kind == Kind::boolean) {
        const bool is_true = value == Value(true) || value == Value("true");
        if (!is_true && value != Value(false) && value != Value("false")) {
            refuse_value(value, "true or false");
        }
        words.push_back(is_true ? 1 : 0);
    } else if (is_text()) {
        if (value.kind() != Value::Kind::string) refuse_value(value, "text in quotes");
        if (kind == Kind::string) {
            words.push_back(value.text().size());
        } else if (value.text().size() != 1) {
            refuse_value(value, "one ASCII character");
        }
        for (const char letter : value.text()) words.push_back(static_cast<unsigned char>(letter));
    } else if (kind < Kind::list) {
        write_integer(*this, value, words);
    } else {
        const Value::Items values = items_for(*this, value);
        if (kind < Kind::array) {
            words.push_back(values.size());
        } else if (values.size() != size) {
            refuse_value(value, fmt::format("{} items", size));
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            items[kind == Kind::tuple ? i : 0].write_value(values[i], words);
        }
    }
}

}  // namespace grundy::app
