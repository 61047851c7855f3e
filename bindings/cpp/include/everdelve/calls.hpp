// The C interface's conventions, each written once: handles, single values, lists, grids and text.
#pragma once

#include "buffers.hpp"
#include "result.hpp"

namespace evd::detail {

/// Owns one handle. An empty owner is safe to use: its calls give EVD_ERROR_HANDLE.
template <class Raw, EvdStatus (*destroy)(Raw)>
class Owner {
 public:
  using Handle = Raw;

  Owner() = default;
  /// Takes over a handle from the C interface.
  explicit Owner(Raw handle) : handle_(handle) {}
  Owner(Owner&& other) noexcept : handle_(other.release()) {}
  Owner& operator=(Owner&& other) noexcept {
    const Owner old(std::exchange(handle_, other.release()));
    return *this;
  }
  ~Owner() {
    if (*this) destroy(handle_);
  }

  explicit operator bool() const { return handle_.id != 0; }
  /// Lends the handle, for calls to the C interface.
  Raw handle() const { return handle_; }
  /// Gives the handle up, for the caller to destroy.
  Raw release() { return std::exchange(handle_, Raw{}); }

 private:
  Raw handle_{};
};

/// Calls a function whose last parameter receives one value.
template <class T, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) {
  T value{};
  const EvdStatus code = function(arguments..., &value);
  return {code, T(value)};
}

/// The same for a 1 or a 0.
template <class Function, class... Arguments>
Result<bool> get_flag(Function function, Arguments... arguments) {
  uint32_t flag = 0;
  const EvdStatus code = function(arguments..., &flag);
  return {code, flag != 0};
}

/// The same for a new handle.
template <class T, class Function, class... Arguments>
Result<T> create(Function function, Arguments... arguments) {
  if (Status version = check_version(); !version) return version;
  typename T::Handle handle{};
  const EvdStatus code = function(arguments..., &handle);
  return {code, T(handle)};
}

/// Where a call writes a list of unknown length. A call that finds too little room runs again, so
/// a new list gets ample scratch space, and then a copy of just what was written.
template <class T>
class Landing {
 public:
  explicit Landing(List<T>& list) : list_(list) {
    if (list.capacity() == 0) {
      scratch_.reset(new T[ample]);
    } else {
      list.resize(list.capacity() < least ? least : list.capacity());
    }
  }

  T* data() const { return scratch_ ? scratch_.get() : list_.data(); }
  uint32_t size() const { return scratch_ ? ample : Span<T>(list_).size(); }

  /// Makes room for the `count` that a call reported, and says whether there was too little.
  bool grow(uint32_t count) {
    if (count <= size()) return false;
    scratch_.reset();
    list_.clear();
    list_.resize(size_t{count} + count / 4);
    return true;
  }

  /// Leaves the list with the `count` elements written, or with none after an error.
  void finish(EvdStatus code, uint32_t count) {
    const uint32_t kept = code < 0 ? 0 : count;
    if (scratch_) list_.assign(data(), data() + kept);
    list_.resize(kept);
  }

 private:
  static constexpr uint32_t least = 8192 / sizeof(T) + 1;
  static constexpr uint32_t ample = 32 * least;
  List<T>& list_;
  std::unique_ptr<T[]> scratch_;  // NOLINT(modernize-avoid-c-arrays)
};

/// Calls a function that ends in a pointer, a capacity and a count, until the list fits: another
/// thread may lengthen it between two tries.
template <class T, class Function, class... Arguments>
Result<List<T>> read_list(List<T>&& list, Function function, Arguments... arguments) {
  Landing<T> landing(list);
  uint32_t count = 0;
  EvdStatus code = EVD_OK;
  do {
    code = function(arguments..., landing.data(), landing.size(), &count);
  } while (code == EVD_ERROR_BUFFER && landing.grow(count));
  landing.finish(code, count);
  return {code, std::move(list)};
}

/// The same for a path, whose count is in its result.
template <class Found, class Function>
Result<Found> read_path(Found&& path, Function function) {
  EvdPathResult result{};
  auto points =
      read_list(std::move(path.points), [&](auto* out, uint32_t capacity, uint32_t* count) {
        const EvdStatus code = function(out, capacity, &result);
        *count = result.count;
        return code;
      });
  return {points, {std::move(*points), result.cost, result.budget_used}};
}

/// The same for text, whose count leaves out the closing zero.
template <class Function, class... Arguments>
Result<std::string> read_text(Function function, Arguments... arguments) {
  const auto text = read_list(List<char>(), [&](char* buffer, uint32_t capacity, uint32_t* count) {
    const EvdStatus code = function(arguments..., buffer, capacity, count);
    if (code == EVD_ERROR_BUFFER) ++*count;
    return code;
  });
  return {text, std::string(text->begin(), text->end())};
}

/// Sizes a buffer for `columns` x `rows`. A size that the library will refuse gets one element, so
/// that the refusal comes with its message and nothing large is allocated.
template <class T>
uint32_t fit(List<T>& list, int64_t columns, int64_t rows, int64_t limit) {
  const bool sound =
      columns > 0 && rows > 0 && columns <= limit && rows <= limit && columns * rows <= limit;
  list.resize(sound ? static_cast<size_t>(columns * rows) : 1);
  return static_cast<uint32_t>(list.size());
}

/// Calls a function that ends in a pointer and a capacity, and writes a value for each tile.
template <int64_t limit = EVD_MAX_AREA, class T, class Function, class... Arguments>
Result<Grid<T>> read_grid(Grid<T>&& grid, Rect area, Function function, Arguments... arguments) {
  const uint32_t capacity = fit(grid.values, area.width, area.height, limit);
  const EvdStatus code = function(arguments..., grid.values.data(), capacity);
  grid.area = code == EVD_OK ? area : Rect{};
  if (grid.area.width == 0 || grid.area.height == 0) grid.values.clear();
  return {code, std::move(grid)};
}

}  // namespace evd::detail
