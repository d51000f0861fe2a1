#include <vector>

namespace shop::café {
// Holds anything.
template <typename T, int N = 2> class Shelf : public std::vector<T> {
 public:
  explicit Shelf(const T &first) : std::vector<T>{first} {}
  auto operator[](int i) const -> T;
};

int count(Shelf<std::vector<int>> &shelf) {
  auto label = R"x(crème ")x";
  a<b>(c);
  return [&](auto n) { return shelf.size() >> n; }(1);
}
}
