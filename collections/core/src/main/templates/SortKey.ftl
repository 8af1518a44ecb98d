<#list types.of("int", "long", "struct") as E>
<#list types.of("long", "double") as K>
<#assign name = "${E.title}${K.is('double')?then('Double', '')}SortKey">
<@javaFile name="${name}">
package dev.noalloc.collections;

import org.jspecify.annotations.Nullable;

/**
 * The {@code ${K}} by which <#if E.is("struct")>a struct<#elseif E.is("int")>an {@code int} element<#else>a {@code long} element</#if> is sorted. It takes a context so that it need capture nothing.
 *
 * @param <C> the context's type
<#if E.is("struct")>
 * @param <V> the generated view
</#if>
 */
@FunctionalInterface
public interface ${name}<C extends @Nullable Object<#if E.is("struct")>, V</#if>> {
    /** Is called once for each element, in order. Elements with lower keys come first. */
    ${K} key(C context, <#if E.is("struct")>V values, int index<#else>${E} value</#if>);
}
</@javaFile>
</#list>
</#list>
