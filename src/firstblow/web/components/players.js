// The players' page. It only draws.
import { Conditions, HitPoints, Log } from "board-parts";

export default {
  components: { Conditions, HitPoints, Log },
  props: ["json"],
  computed: {
    view() {
      return JSON.parse(this.json);
    },
  },
  template: `
    <div class="page players">
      <h1 v-if="!view">Waiting for the fight to begin</h1>
      <template v-else>
        <header class="line"><h1>Round {{ view.round }}</h1><span v-if="view.result ?? view.step" class="step">{{ view.result ?? view.step }}</span></header>
        <div class="columns">
          <section v-for="side in view.sides" class="panel roster">
            <header><h2>{{ side.name }}</h2></header>
            <ul>
              <li v-for="me in side.members" class="combatant" :class="{out: me.fate !== 'standing', dead: me.fate === 'dead', up: me.up, acting: me.up}">
                <span class="who"><span class="name">{{ me.name }}</span><Conditions :list="me.conditions ?? []" /></span>
                <span class="doing">{{ me.up ? "is up" : {standing: "", dead: "fallen"}[me.fate] ?? me.fate }}</span>
                <HitPoints v-if="me.maxHp" :me="me" />
              </li>
            </ul>
          </section>
        </div>
        <section class="panel story"><Log :lines="view.log" /></section>
      </template>
    </div>`,
};
