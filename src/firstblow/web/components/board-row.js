// One combatant's line on the board.
import Declaration from "board-declaration";
import { Conditions, HitPoints } from "board-parts";

const FATES = { dead: "fallen", coming: "not here yet" };

export default {
  components: { Conditions, Declaration, HitPoints },
  props: ["me", "view", "aimed", "selected"],
  emits: ["pick", "open", "send"],
  computed: {
    classes() {
      const { prompt, up } = this.view;
      const { id, fate, doomed } = this.me;
      return {
        out: fate !== "standing",
        dead: fate === "dead",
        doomed,
        declaring: this.declaring,
        up: up.includes(id),
        acting: prompt.who === id,
        choice: prompt.choices.includes(id),
        aimed: this.aimed,
        selected: this.selected,
      };
    },
    declaring() {
      return this.view.prompt.kind === "declare" && this.me.fate === "standing" && !this.me.surprised;
    },
    doing() {
      const me = this.me;
      if (me.fate !== "standing") return FATES[me.fate] ?? me.fate;
      if (!this.view.round || !this.view.steps.length) return "";
      const option = me.options.find((each) => each.action === me.action && (me.action || each.gait === me.gait));
      const what = me.gait === "busy" ? me.words || "other" : (option?.label ?? "");
      const target = this.view.combatants[me.target];
      const aim = me.action && target?.fate === "standing" ? ` → ${target.name}` : "";
      return me.surprised && !me.action ? "surprised" : (me.action && me.gait === "advance" ? "move, " : "") + what + aim;
    },
  },
  template: `
    <li class="combatant" :class="classes" :data-id="me.id" @click="$event.detail < 2 && $emit('pick')">
      <kbd>{{ me.handle }}</kbd>
      <span class="who">
        <button class="name" tabindex="-1" :title="me.name">{{ me.name }}</button>
        <span v-if="me.hidden" class="tag quiet">hidden</span>
        <span v-if="me.seenAs && view.round" class="tag quiet" title="His name on the players' page">seen as {{ me.seenAs }}</span>
        <span v-if="me.doomed" class="tag bad">doomed</span>
        <span v-if="me.broken && me.fate === 'standing'" class="tag bad">broken</span>
        <Conditions :list="me.conditions" />
      </span>
      <Declaration v-show="declaring" v-memo="[declaring && me]" :me="me" :view="view" @declare="$emit('send', 'declare', {who: [me.id], ...$event})" />
      <span v-if="!declaring" class="doing" :class="{done: me.done}">{{ doing }}</span>
      <button v-if="me.initiative !== null" class="initiative" tabindex="-1" :title="'Initiative: ' + me.why" @click.stop="$emit('open', 'die')">{{ me.initiative }}</button>
      <span v-if="me.feet > 5 && me.fate === 'standing'" class="feet" title="Feet from the enemy">{{ me.feet }}′</span>
      <span class="ac" title="Armour class">AC {{ me.ac }}</span>
      <button class="open" :aria-label="'Hit points and more for ' + me.name" @click.stop="$emit('open', 'amount')"><HitPoints :me="me" /></button>
    </li>`,
};
