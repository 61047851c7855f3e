// What goes into calls (spans and text) and what comes out (lists and grids).
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <vector>

#include "everdelve.h"

// Beside the C structs, where argument-dependent lookup finds them.
constexpr bool operator==(EvdPoint a, EvdPoint b) { return a.x == b.x && a.y == b.y; }
constexpr bool operator!=(EvdPoint a, EvdPoint b) { return !(a == b); }
constexpr bool operator==(EvdVec2 a, EvdVec2 b) { return a.x == b.x && a.y == b.y; }
constexpr bool operator!=(EvdVec2 a, EvdVec2 b) { return !(a == b); }
constexpr bool operator==(EvdRect a, EvdRect b) {
  return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}
constexpr bool operator!=(EvdRect a, EvdRect b) { return !(a == b); }

namespace evd {

using Point = EvdPoint;
using Rect = EvdRect;
using Vec2 = EvdVec2;

constexpr Vec2 centre_of(Point tile) { return {tile.x + 0.5, tile.y + 0.5}; }

/// The tile that holds a position, which must be within the range of coordinates.
inline Point tile_at(Vec2 position) {
  return {static_cast<int32_t>(std::floor(position.x)),
          static_cast<int32_t>(std::floor(position.y))};
}

constexpr bool contains(Rect area, Point tile) {
  return tile.x >= area.x && int64_t{tile.x} - area.x < area.width && tile.y >= area.y &&
         int64_t{tile.y} - area.y < area.height;
}

/// Borrowed elements: an array, any container with `data()` and `size()`, or a pointer and a count.
template <class T>
class Span {
 public:
  constexpr Span() = default;
  constexpr Span(T* data, size_t size)
      : data_(data), size_(size < UINT32_MAX ? static_cast<uint32_t>(size) : UINT32_MAX) {}
  template <
      class Container,
      class Element = std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))>,
      class = std::enable_if_t<std::is_same_v<Element, T> || std::is_same_v<const Element, T>>>
  constexpr Span(Container&& container)  // NOLINT(bugprone-forwarding-reference-overload)
      : Span(std::data(container), std::size(container)) {}

  constexpr T* data() const { return data_; }
  constexpr uint32_t size() const { return size_; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + size_; }

 private:
  T* data_ = nullptr;
  uint32_t size_ = 0;
};

/// Borrowed UTF-8 with a closing zero, or nothing.
class Text {
 public:
  constexpr Text(const char* text = nullptr) : text_(text) {}
  Text(const std::string& text) : text_(text.c_str()), size_(text.size()) {}
  constexpr operator const char*() const { return text_; }

  /// Whether it is a string that C would read only part of.
  bool has_zero_byte() const { return size_ > 0 && std::char_traits<char>::length(text_) < size_; }

 private:
  const char* text_;
  size_t size_ = 0;
};

namespace detail {

/// Lets a vector grow without zeroing what the library is about to write.
template <class T>
struct UnzeroedAllocator : std::allocator<T> {
  template <class U>
  struct rebind {
    using other = UnzeroedAllocator<U>;
  };
  using std::allocator<T>::allocator;

  template <class U, class... Arguments>
  void construct(U* place, Arguments&&... arguments) {
    if constexpr (sizeof...(Arguments) == 0) {
      ::new (static_cast<void*>(place)) U;
    } else {
      ::new (static_cast<void*>(place)) U(std::forward<Arguments>(arguments)...);
    }
  }
};

}  // namespace detail

/// A `std::vector` whose `resize` leaves new elements unset. A call that returns one takes a last
/// argument, `reuse`: move an earlier result in, and the call allocates only if it must grow.
template <class T>
using List = std::vector<T, detail::UnzeroedAllocator<T>>;

/// One value for each tile of an area, row by row.
template <class T>
struct Grid {
  Rect area{};
  List<T> values;

  /// The value at a tile, in the level's coordinates, or `outside` if the area does not hold it.
  T at(Point tile, T outside = T{}) const {
    if (!contains(area, tile)) return outside;
    const auto row = static_cast<size_t>(tile.y - area.y);
    return values[row * static_cast<size_t>(area.width) + static_cast<size_t>(tile.x - area.x)];
  }
};

}  // namespace evd
