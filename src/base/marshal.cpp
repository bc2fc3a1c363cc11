#include "base/marshal.hpp"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "base/big_integer.hpp"

namespace grundy::app {
namespace {

static_assert(std::endian::native == std::endian::little);

// A long integer is 15-bit digits, least first, each in two bytes.
constexpr std::size_t digit_bytes = 2;
constexpr std::size_t digit_spare_bits = 1;

template <class Number>
void put_number(char code, Number number, std::string& out) {
    out += code;
    out.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void put_long(const mpz_class& number, std::string& out) {
    std::string digits((mpz_sizeinbase(number.get_mpz_t(), 2) / 15 + 1) * digit_bytes, '\0');
    std::size_t count = 0;
    mpz_export(digits.data(), &count, -1, digit_bytes, -1, digit_spare_bits, number.get_mpz_t());
    put_number('l', static_cast<std::int32_t>(count) * sgn(number), out);
    out.append(digits, 0, count * digit_bytes);
}

class MarshalReader {
public:
    explicit MarshalReader(std::string_view bytes) : rest_(bytes) {}

    Value value() {
        switch (take(1)[0]) {
            case 'N': return {};
            case 'F': return false;
            case 'T': return true;
            case 'i': return number<std::int32_t>();
            case 'l': return long_integer();
            case 'g': return Value(number<double>());
            case 's': return Value::bytes(std::string(take(number<std::uint32_t>())));
            case 'u': return take(number<std::uint32_t>());
            case '(': return container(Value::Kind::tuple);
            case '[': return container(Value::Kind::list);
            case '<': return container(Value::Kind::set);
            case '>': return container(Value::Kind::frozenset);
            case '{': return dict();
            default: throw std::runtime_error("Python sent a value of an unknown kind");
        }
    }

private:
    std::string_view take(std::size_t size) {
        if (size > rest_.size()) throw std::runtime_error("Python's message was cut short");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    template <class Number>
    Number number() {
        Number read;
        std::memcpy(&read, take(sizeof read).data(), sizeof read);
        return read;
    }

    Value long_integer() {
        const auto count = number<std::int32_t>();
        const auto size = static_cast<std::size_t>(std::abs(count));
        mpz_class read;
        mpz_import(read.get_mpz_t(), size, -1, digit_bytes, -1, digit_spare_bits,
                   take(size * digit_bytes).data());
        return to_value(count < 0 ? mpz_class(-read) : read);
    }

    Value container(Value::Kind kind) {
        Value::Items items(number<std::uint32_t>());
        for (Value& item : items) item = value();
        return Value::container(kind, std::move(items));
    }

    Value dict() {
        Value::Items items;
        while (!rest_.starts_with('0')) items.push_back(value());
        take(1);
        return Value::container(Value::Kind::dict, std::move(items));
    }

    std::string_view rest_;
};

}  // namespace

void marshal(const Value& value, std::string& out) {
    using Kind = Value::Kind;
    const Kind kind = value.kind();
    if (kind == Kind::none) {
        out += 'N';
    } else if (kind == Kind::boolean) {
        out += value.boolean() ? 'T' : 'F';
    } else if (kind == Kind::integer && std::in_range<std::int32_t>(value.integer())) {
        put_number('i', static_cast<std::int32_t>(value.integer()), out);
    } else if (kind == Kind::integer || kind == Kind::big_integer) {
        put_long(to_big_integer(value), out);
    } else if (kind == Kind::real) {
        put_number('g', value.real(), out);
    } else if (kind == Kind::string || kind == Kind::bytes) {
        const auto size = static_cast<std::uint32_t>(value.text().size());
        put_number(kind == Kind::string ? 'u' : 's', size, out);
        out += value.text();
    } else if (kind == Kind::dict) {
        out += '{';
        for (const Value& item : value.items()) marshal(item, out);
        out += '0';
    } else {
        constexpr std::string_view codes = "([<>";
        const char code = codes[static_cast<int>(kind) - static_cast<int>(Kind::tuple)];
        put_number(code, static_cast<std::uint32_t>(value.items().size()), out);
        for (const Value& item : value.items()) marshal(item, out);
    }
}

Value unmarshal(std::string_view bytes) { return MarshalReader(bytes).value(); }

}  // namespace grundy::app
