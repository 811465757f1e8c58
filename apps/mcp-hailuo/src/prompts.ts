import type { Prompt } from "@longhaul/mcp-core";

export const prompts: Prompt[] = [
  {
    name: "hailuo_video_generation_guide",
    title: "Choosing a tool and model",
    description: "Which Hailuo tool and model fit a request, and how to follow the task.",
    text: `Choose the tool by what the user has:
- An idea in words: hailuo_generate_video. On the H3 models, reference images, clips and sounds keep a subject, motion or voice.
- A picture to bring to life: hailuo_generate_video_from_image, with a URL or a local path.
- Several ideas, or a spreadsheet: hailuo_generate_videos, in one call.

hailuo_list_models has the models, their valid settings and their prices. Try ideas on MiniMax-H3-Lite at 480P, and buy the keeper on MiniMax-H3.

Every video costs money. Use dry_run when the total matters, and tell the user the estimate. Then call hailuo_get_task with wait_seconds 45 until the task has ended, and give the user the saved paths. Repeating a call returns the same task; raise take only when the user wants another version.`,
  },
  {
    name: "hailuo_workflow_examples",
    title: "Example workflows",
    description: "Call sequences for one video, a photo, a batch and a spreadsheet.",
    text: `One video
1. hailuo_generate_video {"prompt": "A red kite climbs over dunes at dawn", "ratio": "9:16"}
2. hailuo_get_task {"task_id": "<id>", "wait_seconds": 45}, until it has ended

From one photo to another
1. hailuo_generate_video_from_image {"prompt": "The bud opens", "first_image_url": "~/bud.jpg", "last_image_url": "~/bloom.jpg"}
2. hailuo_get_task, as above

A video for each row of a spreadsheet
1. hailuo_generate_videos {"input_file": "~/products.csv", "prompt": "{{name}} turning on a plinth", "dry_run": true}
2. Show the user the total, then make the same call without dry_run and with max_cost_usd
3. hailuo_get_task with the group's id

After a restart
1. hailuo_list_tasks finds earlier tasks and their files; nothing has to be bought again`,
  },
  {
    name: "hailuo_prompt_suggestions",
    title: "Writing video prompts",
    description: "How to write a prompt that MiniMax's video models follow.",
    text: `Describe one shot, in this order: subject, action, setting, camera, light and style.
- Give a few seconds one clear action. "A heron lifts off the water" works better than a story.
- With a first frame, describe only what moves and changes. The image already says how things look.
- The Hailuo models take camera moves in square brackets, such as [Pan left].
- Name what should be there, not what should not.
- A prompt may have 7,000 characters on H3 and 2,000 on Hailuo.

Example: "A potter's hands raise a clay bowl on a spinning wheel in a dim workshop. Close-up, slowly pushing in. Warm window light, shallow focus."`,
  },
];
