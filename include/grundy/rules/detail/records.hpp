// What GRUNDY_RULES makes of a list of member names.
//
//     text            the names, with commas between them
//     visit(r, f)     calls f with those members of r
//     in_order<R>     whether R is an aggregate that declares them in this order
//     make<R>(given)  a new R, from `given.next(fallback)` for each member in turn
//
// `make` uses designated initialisers, so that a default which is computed from earlier members
// follows the values that they were given.
#pragma once

#include <type_traits>

namespace grundy::detail {

/// Rules may hold tables that are too large for the stack. <memory> would be slow to compile.
template <class T>
class Owned {
public:
    explicit Owned(T* pointer) : pointer_(pointer) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { delete pointer_; }

    T& operator*() const { return *pointer_; }
    T* operator->() const { return pointer_; }

private:
    T* pointer_;
};

}  // namespace grundy::detail

#define GRUNDY_DETAIL_BARE(...) __VA_ARGS__
#define GRUNDY_DETAIL_CALL ()
// Each scan unrolls a recursive macro by one name; these allow 80.
#define GRUNDY_DETAIL_SCAN1(...) \
    GRUNDY_DETAIL_BARE(GRUNDY_DETAIL_BARE(GRUNDY_DETAIL_BARE(GRUNDY_DETAIL_BARE(__VA_ARGS__))))
#define GRUNDY_DETAIL_SCAN2(...) \
    GRUNDY_DETAIL_SCAN1(GRUNDY_DETAIL_SCAN1(GRUNDY_DETAIL_SCAN1(GRUNDY_DETAIL_SCAN1(__VA_ARGS__))))
#define GRUNDY_DETAIL_SCAN(...) \
    GRUNDY_DETAIL_SCAN2(GRUNDY_DETAIL_SCAN2(GRUNDY_DETAIL_SCAN2(GRUNDY_DETAIL_SCAN2(__VA_ARGS__))))

/// `macro(name)` for each name, with commas between.
#define GRUNDY_DETAIL_EACH(macro, ...) \
    __VA_OPT__(GRUNDY_DETAIL_SCAN(GRUNDY_DETAIL_EACH_STEP(macro, __VA_ARGS__)))
#define GRUNDY_DETAIL_EACH_STEP(macro, name, ...) \
    macro(name) __VA_OPT__(, GRUNDY_DETAIL_EACH_NEXT GRUNDY_DETAIL_CALL(macro, __VA_ARGS__))
#define GRUNDY_DETAIL_EACH_NEXT() GRUNDY_DETAIL_EACH_STEP

#define GRUNDY_DETAIL_MEMBER(name) grundy_record.name
#define GRUNDY_DETAIL_COPY(name) .name = grundy_record.name
#define GRUNDY_DETAIL_LOCAL(name) .name = name

/// Declares a variable for each name. `earlier` holds the initialisers of those before it.
#define GRUNDY_DETAIL_STAGE(earlier, name, ...)                                              \
    const auto name = grundy_given.next([&] {                                                \
        return ::grundy::detail::Owned(new GrundyRecord{GRUNDY_DETAIL_ITEMS earlier})->name; \
    });                                                                                      \
    __VA_OPT__(GRUNDY_DETAIL_STAGE_NEXT GRUNDY_DETAIL_CALL(                                  \
        (GRUNDY_DETAIL_ITEMS earlier GRUNDY_DETAIL_LOCAL(name), ), __VA_ARGS__))
#define GRUNDY_DETAIL_STAGE_NEXT() GRUNDY_DETAIL_STAGE
#define GRUNDY_DETAIL_ITEMS(...) __VA_ARGS__

#define GRUNDY_DETAIL_NAMES(Name, ...) GRUNDY_DETAIL_NAMES_OF(Name, __VA_ARGS__)
#define GRUNDY_DETAIL_NAMES_OF(Name, ...)                                                  \
    struct Name {                                                                          \
        static constexpr const char* text = #__VA_ARGS__;                                  \
        static void visit([[maybe_unused]] auto& grundy_record, auto&& grundy_visit) {     \
            grundy_visit(GRUNDY_DETAIL_EACH(GRUNDY_DETAIL_MEMBER, __VA_ARGS__));           \
        }                                                                                  \
        template <class GrundyRecord>                                                      \
        static constexpr bool in_order = requires(const GrundyRecord& grundy_record) {     \
            GrundyRecord{GRUNDY_DETAIL_EACH(GRUNDY_DETAIL_COPY, __VA_ARGS__)};             \
        };                                                                                 \
        template <class GrundyRecord>                                                      \
        static GrundyRecord* make([[maybe_unused]] auto& grundy_given) {                   \
            __VA_OPT__(GRUNDY_DETAIL_SCAN(GRUNDY_DETAIL_STAGE((), __VA_ARGS__)))           \
            return new GrundyRecord{GRUNDY_DETAIL_EACH(GRUNDY_DETAIL_LOCAL, __VA_ARGS__)}; \
        }                                                                                  \
    }
