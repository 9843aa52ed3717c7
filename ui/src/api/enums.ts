/** Lists an enum of the API in the order that a menu offers it. A list that leaves a value out does not compile. */
export function everyOf<Value extends string>() {
  return <const List extends readonly Value[]>(list: [Value] extends [List[number]] ? List : never): List => list;
}
