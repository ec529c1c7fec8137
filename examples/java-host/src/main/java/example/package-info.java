/** A small host that embeds the memory engine. */
package example;
