// Setting homework: the choices beside one student's exercises.
import { html } from "../../../vendor/ui.js";
import { bytesOf } from "../../base/bytes.js";
import { copyText } from "../../base/clipboard.js";
import { download, fileName } from "../../base/download.js";
import { call } from "../../base/transport.js";
import { DisplayMenu } from "../../features/display/DisplayMenu.js";
import { PresentButton } from "../../features/present/PresentButton.js";
import { sharedRoot, THIS_COMPUTER } from "../../features/sharing/sharing.js";
import { showNotice, showProblem } from "../../store/state.js";
import { NumberField, TextBox } from "../../ui/controls/fields.js";
import { mount } from "../../ui/shell/mount.js";
import { orSayWhy } from "../../store/problems.js";
import { askedSheet, fragmentOf } from "../homework/documents.js";
import { Kinds } from "../worksheet/Kinds.js";
import { Problem } from "../worksheet/Pages.js";
import { Uses } from "../worksheet/Uses.js";
import { addFromTheLab, change, chooseKinds, draft, homework, preview } from "./draft.js";
import { Own } from "./Own.js";

const root = await sharedRoot();
const link = async () => `${root}homework${await fragmentOf(homework.value)}`;

async function copyLink() {
  if (await copyText(await link()))
    showNotice({ text: "The link is copied. Save the file too: grading needs it." });
  else showProblem("The browser would not copy the link. Press Try it, and copy the address.");
}

const saveFile = () =>
  download(`${fileName(draft.value.title)}.homework.json`, JSON.stringify(homework.value, null, 1));

const savePackage = () =>
  orSayWhy(async () => {
    const { zip } = await call("homework/scorm", { homework: homework.value, address: root });
    download(`${fileName(draft.value.title)}.scorm.zip`, new Blob([bytesOf(zip)]));
    if (root.protocol === "http:")
      showProblem("A course system on https can open the Lab only at an https address.");
  });

function Settings() {
  const { title, seed, exercises } = draft.value;
  const waiting = !exercises.length || preview.value?.of !== homework.value;
  return html`<section class="order card" aria-label="Settings">
    <${Uses} current="Homework" />
    <${Kinds} chosen=${exercises.flatMap(({ kind }) => kind ?? [])} onChange=${chooseKinds} />
    <button onClick=${addFromTheLab}>Add the Lab’s pattern</button>
    <div class="stack">
      <label class="field">
        Title
        <${TextBox}
          text=${title}
          maxlength="200"
          onCommit=${(/** @type {string} */ text) => change({ title: text.trim() || "Homework" })}
        />
      </label>
      <${NumberField} label="Seed" integer value=${seed} onChange=${(/** @type {number} */ seed) => change({ seed })} />
    </div>
    <div class="outputs">
      <button class="primary" disabled=${waiting} onClick=${copyLink}>Copy the link</button>
      <button disabled=${waiting} onClick=${saveFile}>Save the file</button>
      <button disabled=${waiting} onClick=${async () => open(await link())}>Try it</button>
      <button disabled=${waiting} onClick=${savePackage}>SCORM</button>
    </div>
    ${
      THIS_COMPUTER.test(root.hostname) &&
      html`<p class="warning">
      Students cannot reach this address. Start with --classroom or --public-url.
    </p>`
    }
  </section>`;
}

function Preview() {
  if (!preview.value) return null;
  const { of, questions } = preview.value;
  const sheets = questions.map((question) => askedSheet(question, of.notation));
  return html`<section class="pages" aria-label="Exercises" tabindex="0">
    <div class="paper">
      <h2>${of.title}</h2>
      <p data-tone="quiet">
        ${sheets.length ? "One student’s numbers. Each ID gives others." : "Choose at least one kind."}
      </p>
      ${sheets.map((sheet, i) =>
        sheet.kind
          ? html`<${Problem} item=${{ sheet }} place=${i + 1} />`
          : html`<${Own} sheet=${sheet} all=${questions[i].blanks} set=${draft.value.exercises[i] ?? {}} place=${i} />`,
      )}
    </div>
  </section>`;
}

mount(
  html`<div class="worksheet"><${Settings} /><${Preview} /></div>`,
  html`<${DisplayMenu} /><${PresentButton} keys=${[]} />`,
);
