package dev.inlay.internal.compute.row;

import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import org.jspecify.annotations.Nullable;

/** What AbstractList gives a list that is never changed, for a class that has another parent. */
interface ReadOnlyList extends List<@Nullable Object> {
  /** A copy of the elements. */
  List<@Nullable Object> getList();

  @Override
  default boolean isEmpty() {
    return size() == 0;
  }

  @Override
  default boolean contains(@Nullable Object element) {
    return getList().contains(element);
  }

  @Override
  default boolean containsAll(Collection<?> elements) {
    return getList().containsAll(elements);
  }

  @Override
  default int indexOf(@Nullable Object element) {
    return getList().indexOf(element);
  }

  @Override
  default int lastIndexOf(@Nullable Object element) {
    return getList().lastIndexOf(element);
  }

  @Override
  default @Nullable Object[] toArray() {
    return getList().toArray();
  }

  @Override
  default <T extends @Nullable Object> T[] toArray(T[] array) {
    return getList().toArray(array);
  }

  @Override
  default Iterator<@Nullable Object> iterator() {
    return listIterator(0);
  }

  @Override
  default ListIterator<@Nullable Object> listIterator() {
    return listIterator(0);
  }

  @Override
  default ListIterator<@Nullable Object> listIterator(int index) {
    return Collections.unmodifiableList(getList()).listIterator(index);
  }

  @Override
  default List<@Nullable Object> subList(int from, int to) {
    return Collections.unmodifiableList(getList()).subList(from, to);
  }

  @Override
  default boolean add(@Nullable Object element) {
    throw new UnsupportedOperationException();
  }

  @Override
  default void add(int index, @Nullable Object element) {
    throw new UnsupportedOperationException();
  }

  @Override
  default boolean addAll(Collection<?> elements) {
    throw new UnsupportedOperationException();
  }

  @Override
  default boolean addAll(int index, Collection<?> elements) {
    throw new UnsupportedOperationException();
  }

  @Override
  default Object set(int index, @Nullable Object element) {
    throw new UnsupportedOperationException();
  }

  @Override
  default boolean remove(@Nullable Object element) {
    throw new UnsupportedOperationException();
  }

  @Override
  default Object remove(int index) {
    throw new UnsupportedOperationException();
  }

  @Override
  default boolean removeAll(Collection<?> elements) {
    throw new UnsupportedOperationException();
  }

  @Override
  default boolean retainAll(Collection<?> elements) {
    throw new UnsupportedOperationException();
  }

  @Override
  default void clear() {
    throw new UnsupportedOperationException();
  }
}
