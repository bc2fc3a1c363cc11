#include "contest/statement.hpp"

#include <algorithm>

#include "rules/contest_client.hpp"

namespace grundy::app {

const Range* Statement::range(Slot slot) const {
    const auto found = std::ranges::find(ranges, slot, &Range::slot);
    return found == ranges.end() ? nullptr : &*found;
}

Case Statement::sample(Worker& worker, std::uint64_t seed, std::int64_t size) const {
    Case test(names.size());
    if (!file.defines("sample")) return test;
    std::vector<std::string> allowed;
    allowed.reserve(format.fields.size());
    for (const InputField& field : format.fields) allowed.push_back(names[field.slot]);
    const Value values = python::sample(worker, seed, size, allowed);
    for (const InputField& field : format.fields) {
        if (const Value* value = values.find(names[field.slot]))
            test[field.slot] = Datum::of(*value);
    }
    format.add_lengths(test);
    return test;
}

std::vector<Slot> Statement::told() const {
    std::vector<Slot> slots;
    for (Slot slot = 0; slot < names.size(); ++slot) {
        const Range* own = range(slot);
        if (format.field(slot) != nullptr || std::ranges::count(sampled, slot) > 0 ||
            (own != nullptr && !own->is_fixed())) {
            slots.push_back(slot);
        }
    }
    return slots;
}

Value Statement::description(Player first) const {
    const auto names_of = [&](const std::vector<Slot>& slots) {
        Value list = Value::list();
        for (const Slot slot : slots) list.push_back(names[slot]);
        return list;
    };
    const auto items_of = [&](const std::vector<InputItem>& items) {
        Value list = Value::list();
        for (const InputItem& item : items) {
            if (item.constant) list.push_back(item.constant->value());
            if (!item.field) continue;
            Value lengths = Value::list();
            for (const ListLength& length : item.field->lengths) {
                lengths.push_back(length.expression.text());
            }
            const Shape& shape = shapes[item.field->slot];
            list.push_back(
                Value::tuple({names[item.field->slot], lengths, shape.depth, shape.is_text}));
        }
        return list;
    };
    Value rows = Value::list();
    for (const Range& each : ranges) rows.push_back(each.row(names));
    Value count;
    if (format.count_name) count = names[*format.count_name];
    if (format.fixed_count) count = *format.fixed_count;
    Value all = Value::dict();
    all.set("first", to_string(first)).set("ranges", std::move(rows)).set("count", count);
    all.set("head", items_of(format.head)).set("body", items_of(format.body));
    all.set("told", names_of(told())).set("known", names_of(known));
    all.set("sampled", names_of(sampled));
    all.set("answers", answers).set("answers_are_given", answers_are_given);
    return all;
}

}  // namespace grundy::app
