package dev.noalloc.processor;

import dev.noalloc.processor.FieldShape.Member;
import dev.noalloc.processor.FieldShape.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Element;

/**
 * Somewhere inside a struct, and how generated code names and reaches it.
 *
 * @param origin what to blame for an error: the field of the outermost struct, or that struct
 * @param path such as {@code position.x}; empty for the whole struct
 * @param name such as {@code positionX}
 * @param indexes the {@code int} parameters that choose the element, then an item of each array on the way
 * @param offset in bytes, with every item at 0
 * @param itemOffsets the source text that adds the chosen items to {@code offset}
 * @param writing whether the code is a setter's, which must need no right to read
 */
record FieldPlace(
        Element origin,
        FieldShape shape,
        String path,
        String name,
        List<String> indexes,
        long offset,
        String itemOffsets,
        boolean writing) {

    static FieldPlace of(FieldShape.Composite struct, boolean writing) {
        return new FieldPlace(struct.type(), struct, "", "", List.of("index"), 0, "", writing);
    }

    FieldPlace member(Member member) {
        return new FieldPlace(
                isRoot() ? member.element() : origin,
                member.shape(),
                isRoot() ? member.name() : path + "." + member.name(),
                isRoot() ? member.name() : name + capitalize(member.name()),
                indexes,
                offset + member.offset(),
                itemOffsets,
                writing);
    }

    /** Any item of the array here. It has the array's name and one more index. */
    FieldPlace item(Sequence array) {
        String item = indexes.size() == 1 ? "item" : "item" + indexes.size();
        String checked = "checkItem(" + item + ", " + size(array) + ", " + label() + ")";
        List<String> longer = new ArrayList<>(indexes);
        longer.add(item);
        String more = itemOffsets + " + " + array.item().bytes() + " * " + checked;
        return new FieldPlace(origin, array.item(), path, name, longer, offset + array.itemsOffset(), more, writing);
    }

    boolean isRoot() {
        return path.isEmpty();
    }

    String lastIndex() {
        return indexes.getLast();
    }

    String getter() {
        return isRoot() ? "get" : name;
    }

    /** Such as {@code setPositionX} for {@code set}. */
    String method(String verb) {
        return verb + capitalize(name);
    }

    /** Such as {@code WEIGHTS_LENGTH}. */
    String countConstant(Sequence array) {
        return array.bounded() ? capacityConstant() : upperCase(name) + "_LENGTH";
    }

    /** Such as {@code NAME_CAPACITY}. */
    String capacityConstant() {
        return upperCase(name) + "_CAPACITY";
    }

    /** The arguments that lead a method of the base class to the text here. */
    String textArguments() {
        return address() + ", " + capacityConstant() + ", " + label();
    }

    /** The method that gives the size of the bounded list here. */
    String sizeMethod() {
        return name + (writing ? "SizeToWrite" : "Size");
    }

    /** The method that stores that size. */
    String resizeMethod() {
        return name + "SizeToStore";
    }

    /** Makes a stored size of the list here into an expression that refuses an impossible one. */
    String checkedSize(String stored, Sequence list) {
        return "atMost(index, " + stored + ", " + countConstant(list) + ", \"" + path + ".size()\")";
    }

    /** An expression for the number of items in the array here. */
    String size(Sequence array) {
        return array.bounded() ? call(sizeMethod()) : countConstant(array);
    }

    /** A call of an accessor of this place. */
    String call(String method, String... more) {
        List<String> arguments = new ArrayList<>(indexes);
        arguments.addAll(List.of(more));
        return method + "(" + String.join(", ", arguments) + ")";
    }

    /** The arguments that lead a method of the base class here. */
    String address() {
        return "index, " + offsetText();
    }

    String offsetText() {
        return offset + itemOffsets;
    }

    /** The path as a string literal. */
    String label() {
        return '"' + path + '"';
    }

    static String capitalize(String word) {
        if (word.isEmpty()) {
            return word;
        }
        int first = word.codePointAt(0);
        return Character.toString(Character.toUpperCase(first)) + word.substring(Character.charCount(first));
    }

    static String upperCase(String camelCase) {
        return camelCase.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})", "_").toUpperCase(Locale.ROOT);
    }
}
